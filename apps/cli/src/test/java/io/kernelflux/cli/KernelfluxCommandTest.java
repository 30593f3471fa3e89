package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.cli.common.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

  @Test
  void theRehearsalRunsAllItsCommands(@TempDir Path folder) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Rehearsal.run(folder, new Streams(InputStream.nullInputStream(), out, System.err, 0));
    assertThat(folder.resolve("result.txt")).hasContent("+XX\n+ZZ\n");
    assertThat(out.toString(UTF_8)).contains("SU2");
  }
}
