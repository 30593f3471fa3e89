package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplingCommandsTest {
  private static final String FLIPPED =
      """
      X_ERROR(1) 0
      M 0 1 !1
      DETECTOR rec[-3]
      DETECTOR rec[-1]
      OBSERVABLE_INCLUDE(1) rec[-3]
      """;

  @TempDir Path folder;

  @Test
  void samplesMeasurementsAsTextOrBytes() {
    assertThat(qec(FLIPPED, "sample - --shots 2").result()).isEqualTo("101\n101\n");
    assertThat(qec(FLIPPED, "sample - --shots 2 --format b8").result()).isEqualTo("\5\5");
  }

  @Test
  void aSeedRepeatsTheShotsAndNoSeedDoesNot() {
    Function<String, String> coins =
        seed -> qec("H 0\nM 0", "sample - --shots 200" + seed).result();
    assertThat(coins.apply(" --seed 1")).isEqualTo(coins.apply(" --seed 1"));
    assertThat(coins.apply("")).isNotEqualTo(coins.apply(""));
  }

  @Test
  void observablesGoToTheirOwnFileOrAfterTheDetectors() {
    Path flips = folder.resolve("flips.01");
    assertThat(qec(FLIPPED, "detect - --shots 2 --observables", flips.toString()).result())
        .isEqualTo("10\n10\n");
    assertThat(flips).hasContent("01\n01\n");
    assertThat(qec(FLIPPED, "detect - --append-observables").result()).isEqualTo("1001\n");
  }

  @Test
  void refusesBadInput() {
    assertThat(qec("M 0\nDETECTOR rec[-2]", "detect -").refusal()).contains("Line 2 of <stdin>");
    assertThat(qec("REPEAT 20000000 {\nM 0\n}", "sample -").refusal()).contains("<stdin>: ");
    assertThat(qec(FLIPPED, "sample - --shots -1").refusal()).contains("--shots");
    assertThat(qec(FLIPPED, "sample - --format r8").refusal()).contains("01, b8");
    assertThat(qec(FLIPPED, "detect - --observables -").refusal()).contains("standard output");
  }

  private static Run qec(String circuit, String line, String... more) {
    Stream<String> words = Stream.of(("qec " + line).split(" "));
    return Run.withInput(circuit, Stream.concat(words, Stream.of(more)).toArray(String[]::new));
  }
}
