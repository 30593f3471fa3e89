package io.kernelflux.qec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.FileFormatException;
import io.kernelflux.qec.ErrorModel.Mechanism;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.test.StepVerifier;

class ErrorModelTest {
  /** Stim 1.15 writes this text back as it is, and counts 9 detectors and 4 observables. */
  private static final String TEXT =
      """
      error[a # b\\C\\B](0.125) D0 ^ D1 L0
      detector(1, 2.5) D0
      repeat[rounds] 3 {
          error(0.25) D0 D1
          repeat 2 {
              error(0.5) D1 D2 ^ D2 D1
              shift_detectors(0, 1) 1
          }
          detector(7, 0) D2
      }
      logical_observable L3
      """;

  @Test
  void readsAndWritesEveryInstruction() {
    ErrorModel model = ErrorModel.parse(TEXT);

    assertThat(model).hasToString(TEXT);
    assertThat(List.of(model.detectors(), model.observables())).containsExactly(9, 4);
    assertThat(model.errors()).isEqualTo(10);
    assertThat(ErrorModel.builder().append(model).build())
        .isEqualTo(model)
        .hasSameHashCodeAs(model);
  }

  @Test
  void mergingUnrollsShiftsAndCancels() {
    assertThat(ErrorModel.parse(TEXT + "error(0.25) L1\nerror(0.25) L1\nerror(0) D0").merged())
        .hasToString(
            """
            error(0.25) D0 D1
            error(0.125) D0 D1 L0
            error(0.25) D2 D3
            error(0.25) D4 D5
            error(0.375) L1
            detector(1, 2.5) D0
            detector(7, 2) D4
            detector(7, 4) D6
            detector(7, 6) D8
            logical_observable L3
            """);
  }

  @Test
  void aCheckMatrixKeepsItsEmptyRows() {
    ErrorModel model =
        ErrorModel.ofChecks(
            new int[][] {{0, 1}, {1}, {}}, new int[][] {{0}}, new double[] {.1, .2});

    assertThat(model.detectors()).isEqualTo(3);
    assertThat(model.mechanisms())
        .containsExactly(
            new Mechanism(0.2, List.of(0, 1), List.of()),
            new Mechanism(0.1, List.of(0), List.of(0)));
    assertThatThrownBy(() -> ErrorModel.ofChecks(new int[][] {{2}}, new int[0][], new double[2]))
        .hasMessage("Row 0 of the checks names column 2, but there are 2 priors.");
  }

  @Test
  void aFileKeepsEveryDigit(@TempDir Path folder) {
    Path file = folder.resolve("model.dem.gz");
    ErrorModel model = ErrorModel.builder().error(1e-5 / 3, 4).detector(0, -1e20).build();

    StepVerifier.create(model.write(file).then(ErrorModel.read(file)))
        .expectNext(model)
        .verifyComplete();
  }

  @Test
  void untidyTextReadsLikeCleanText() {
    assertThat(ErrorModel.parse("\uFEFF# a\r\n\r\n\tERROR( .5 )  d0\tl1 # b \r\nDetector() D1 D2"))
        .hasToString("error(0.5) D0 L1\ndetector D1\ndetector D2\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          H 0                             | 2:1: expected error, detector
          error D0                        | 2:7: an error has one probability
          error(1.5) D0                   | 2:10: a probability is from 0 to 1, not 1.5
          error(NaN) D0                   | 2:7: expected a number
          error(0.1 D0                    | 2:11: expected ',' or ')', but found 'D0'
          error(0.1) X0                   | 2:12: expected a target such as D0
          error(0.1) D-1                  | 2:12: expected a target such as D0
          error(0.1) D0 ^                 | 2:15: A '^' stands between two targets
          error(0.1) D1073741824          | 2:12: expected D1073741823 at most
          error(0.1) L1048576             | 2:12: expected L1048575 at most
          error[a(0.1) D0                 | 2:6: this tag has no ']'
          detector(1e999) D0              | 2:17: A coordinate is finite
          detector L0                     | 2:10: expected a detector
          shift_detectors -1              | 2:17: expected a count of detectors
          shift_detectors 1 2             | 2:19: expected the end of the line
          shift_detectors 99999999999     | 2:17: With its shifts and repeats
          repeat 2                        | 2:8: a '{' must follow
          repeat 2 {                      | 2:8: this repeat block has no '}'
          repeat 9999999999 { shift_detectors 1 } | 2:8: With its shifts and repeats
          }                               | 2:1: this '}' closes no repeat block
          """)
  void badTextIsRefusedWithItsPlace(String line, String message) {
    assertThatThrownBy(() -> ErrorModel.parse("error(0.1) D0\n" + line))
        .isInstanceOf(FileFormatException.class)
        .hasMessageStartingWith("text:" + message);
  }

  @Test
  void hugeModelsAreRefusedBeforeTheyAreUnrolled() {
    ErrorModel folded = ErrorModel.parse("repeat 1000000000000 {\nerror(0.1) D0\n}");

    assertThat(folded.errors()).isEqualTo(1_000_000_000_000L);
    assertThatThrownBy(folded::merged).hasMessageContaining("At most 2^30 can be unrolled");
    assertThatThrownBy(() -> ErrorModel.builder().repeat(1_000_000_000_000L, folded))
        .hasMessageContaining("at most 2^62");
    assertThatThrownBy(() -> ErrorModel.parse("repeat 1 {\n".repeat(100_000)))
        .hasMessageContaining("nested at most 100 deep");
  }
}
