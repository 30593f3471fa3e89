package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KernelfluxCommandTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"canonicalize", "stabilizer", "stabilizer random", "devices", "bench stabilizer"})
  void everyCommandHasHelp(String command) {
    assertThat(Run.of((command + " --help").split(" ")).result())
        .startsWith("Usage: kernelflux " + command);
  }

  @Test
  void printsTheProjectsVersion() {
    assertThat(Run.of("--version").result()).matches("kernelflux \\d+\\.\\d+\\.\\d+.*\\R");
  }

  @Test
  void aMissingCommandIsAUsageError() {
    assertThat(Run.of().refusal()).contains("See 'kernelflux --help'");
    assertThat(Run.of("stabilizer").refusal()).contains("See 'kernelflux stabilizer --help'");
  }
}
