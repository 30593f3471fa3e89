package io.kernelflux.qec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.stabilizer.Circuit;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DerivationTest {
  private static final String BELL =
      "RX 0\nCX 0 1\n%s\nMPP X0*X1 Z0*Z1\nDETECTOR rec[-2]\nDETECTOR rec[-1]";

  static String[] vectors() throws IOException {
    try (InputStream in = DerivationTest.class.getResourceAsStream("/derivation/models.txt")) {
      return new String(in.readAllBytes(), UTF_8).split("====");
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("vectors")
  void aModelIsStimsWithEachSymptomOnce(String vector) {
    String[] parts = vector.split("----", 2);
    ErrorModel expected = ErrorModel.parse(parts[1]);

    ErrorModel model = ErrorModel.approximating(Circuit.parse(parts[0]), reason -> {});

    assertThat(model.mechanisms())
        .hasSize((int) model.errors())
        .zipSatisfy(
            expected.mechanisms(),
            (ours, stims) -> {
              assertThat(ours.detectors()).isEqualTo(stims.detectors());
              assertThat(ours.observables()).isEqualTo(stims.observables());
              assertThat(ours.probability()).isCloseTo(stims.probability(), within(1e-10));
            });
    assertThat(declarations(model)).isEqualTo(declarations(expected));
    assertThat(model.observables()).isEqualTo(expected.observables());
  }

  @Test
  void aBillionRoundsStayFolded() {
    ErrorModel model =
        derive(
            """
            M 0
            REPEAT 1000000000 {
                X_ERROR(0.125) 0
                X_ERROR(1e-9) 1
                M 0
                DETECTOR rec[-1] rec[-2]
            }
            M 1
            OBSERVABLE_INCLUDE(0) rec[-1]
            """);

    assertThat(model.detectors()).isEqualTo(1_000_000_000);
    assertThat(model.errors()).isEqualTo(1_000_000_001);
    // An odd number of a billion flips: (1 - e^-2) / 2.
    assertThat(model.toString())
        .hasSizeLessThan(500)
        .containsPattern("error\\(0.43233235\\d*\\) L0");
  }

  @Test
  void exclusiveCasesAreApproximatedOnlyOnRequestAndWithNotice() {
    Circuit erasure = Circuit.parse(BELL.formatted("HERALDED_ERASE(0.5) 0"));
    List<String> notices = new ArrayList<>();

    ErrorModel model = ErrorModel.approximating(erasure, notices::add);

    assertThat(model.mechanisms()).hasSize(3).allMatch(error -> error.probability() == 0.125);
    assertThat(notices).singleElement().asString().startsWith("The HERALDED_ERASE of line 3 has");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ErrorModel.of(erasure))
        .withMessageStartingWith(notices.get(0));
  }

  @Test
  void exclusiveCasesWithOneSymptomAreExact() {
    assertThat(derive("PAULI_CHANNEL_1(0.25, 0.125, 0) 0\nM 0\nDETECTOR rec[-1]").mechanisms())
        .containsExactly(new ErrorModel.Mechanism(0.375, List.of(0), List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          RX 0;M 0;DETECTOR rec[-1]                   | Detector D0 of line 3 is not deterministic: it is random even without noise. The RX of line 1 on qubit 0 anticommutes with it.
          MX 4;DETECTOR rec[-1];DETECTOR rec[-1]      | The start of qubit 4 in
          MX 4;DETECTOR rec[-1];DETECTOR rec[-1]      | anticommutes with it, and with D1.
          MPP X0*X1;OBSERVABLE_INCLUDE(2) Z1          | Observable L2 is not deterministic
          M 0;REPEAT 99 {;M 1;DETECTOR;DETECTOR rec[-1] rec[-2];MX 1;} | Detector D197 of line 5
          M 0;DETECTOR rec[-2]                        | Line 2 of text has DETECTOR with rec[-2]
          DEPOLARIZE1(0.8) 0                          | The DEPOLARIZE1 of line 1 has the probability 0.8. Above 0.75
          E(0.1) X0;H 0;ELSE_CORRELATED_ERROR(0.1) X0 | of line 3 must directly follow
          """)
  void aRefusalNamesItsCause(String lines, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> derive(lines.replace(';', '\n')))
        .withMessageContaining(message);
  }

  @Test
  void anInterruptEndsIt() {
    Thread.currentThread().interrupt();

    assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> derive("M 0"));
    assertThat(Thread.interrupted()).isTrue();
  }

  private static ErrorModel derive(String circuit) {
    return ErrorModel.of(Circuit.parse(circuit));
  }

  /** The detectors that have coordinates. */
  private static List<String> declarations(ErrorModel model) {
    return model.merged().toString().lines().filter(line -> line.startsWith("detector(")).toList();
  }
}
