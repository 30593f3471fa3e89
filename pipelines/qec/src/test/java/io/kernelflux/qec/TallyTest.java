package io.kernelflux.qec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.test.StepVerifier;

class TallyTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"263, 81, 0.2553, 0.3662", "20, 0, 0, 0.1611", "29, 1, 0.0061, 0.1718", "0, 0, 0, 1"})
  void hasWilsonsInterval(long shots, long errors, double low, double high) {
    Tally.Interval interval = tally(shots, errors, "{}").interval();
    assertThat(interval.low()).isCloseTo(low, within(1e-4));
    assertThat(interval.high()).isCloseTo(high, within(1e-4));
  }

  @Test
  void isARowOfSintersCsv() {
    Tally tally = tally(10, 2, "{\"d\":3,\"p\":0.1}");
    Path file = folder.resolve("stats.csv");
    TallyFiles.write(List.of(tally, tally), file).block();

    assertThat(TallyFiles.toCsv(List.of(tally)))
        .isEqualTo(
            """
            shots,errors,discards,seconds,decoder,strong_id,json_metadata,custom_counts
            10,2,0,1.500,bp,f00d,"{""d"":3,""p"":0.1}","{""unconverged"":1}"
            """);
    StepVerifier.create(TallyFiles.read(file))
        .expectNext(List.of(tally.plus(tally)))
        .verifyComplete();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,0,0,1,bp,f00d           | this row has 6 cells, but the header has 8.
          many,0,0,1,bp,f00d,{},    | 'many' is no number of shots.
          1,2,0,1,bp,f00d,{},       | 1 shots cannot have 2 errors and 0 discards.
          1,0,0,1,bp,,{},           | this row has no strong_id to tell its experiment by.
          1,0,0,1,bp,f00d,{,        | '{' is not JSON.
          """,
      quoteCharacter = '`')
  void namesTheLineOfABadRow(String row, String problem) throws IOException {
    Path file = Files.writeString(folder.resolve("stats.csv"), TallyFiles.toCsv(List.of()) + row);
    StepVerifier.create(TallyFiles.read(file)).verifyErrorMessage(file + ":2: " + problem);
  }

  @Test
  void aPlotHasALegendForItsCurvesAndTakesRatesOfZero() throws IOException {
    List<Tally> unnamed = List.of(tally(100, 0, "{\"p\":0.001}"), tally(9, 9, "{\"p\":0.1}"));
    List<Tally> named = List.of(tally(100, 0, "{\"d\":3,\"p\":0.001}"), tally(0, 0, "{\"p\":0}"));

    assertThat(widthOfPlot(named)).isGreaterThan(widthOfPlot(unnamed));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ThresholdPlot.of(List.of(tally(1, 0, "null"))))
        .withMessageContaining("number p");
  }

  private int widthOfPlot(List<Tally> tallies) throws IOException {
    Path file = folder.resolve("plot.png");
    ThresholdPlot.of(tallies).write(file).block();
    return ImageIO.read(file.toFile()).getWidth();
  }

  private static Tally tally(long shots, long errors, String metadata) {
    return new Tally(shots, errors, 0, 1.5, "bp", "f00d", metadata, Map.of(Tally.UNCONVERGED, 1L));
  }
}
