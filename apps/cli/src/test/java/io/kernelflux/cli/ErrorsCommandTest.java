package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorsCommandTest {
  @Test
  void printsTheMergedModel() {
    assertThat(
            errors(
                    "X_ERROR(0.25) 0\nM(0.25) 0\nDETECTOR(1, 2) rec[-1]\nOBSERVABLE_INCLUDE(0) rec[-1]")
                .result())
        .isEqualTo("error(0.375) D0 L0\ndetector(1, 2) D0\nlogical_observable L0\n");
  }

  @Test
  void blocksStayFoldedUnlessFlat() {
    String rounds = "REPEAT 50 {\nMR(0.5) 0\nDETECTOR rec[-1]\n}";

    assertThat(errors(rounds).result()).contains("repeat").doesNotContain("D49");
    assertThat(errors(rounds, "--flat").result())
        .contains("error(0.5) D49")
        .doesNotContain("repeat");
  }

  @Test
  void anApproximationIsNotedOrRefused() {
    String erasure = "HERALDED_ERASE(0.5) 0\nM 0\nDETECTOR rec[-2]\nDETECTOR rec[-1]";

    Run noted = errors(erasure);

    assertThat(noted.out()).contains("error(0.25) D0 D1");
    assertThat(noted.err()).contains("note: The HERALDED_ERASE of line 1");
    assertThat(errors(erasure, "--exact").refusal()).contains("The HERALDED_ERASE of line 1");
  }

  @Test
  void aRandomDetectorIsNamed() {
    assertThat(errors("H 0\nM 0\nDETECTOR rec[-1]").refusal())
        .contains("<stdin>: Detector D0 of line 3");
  }

  private static Run errors(String circuit, String... options) {
    return Run.withInput(
        circuit,
        Stream.concat(Stream.of("qec", "errors", "-"), Stream.of(options)).toArray(String[]::new));
  }
}
