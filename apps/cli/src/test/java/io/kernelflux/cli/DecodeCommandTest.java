package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecodeCommandTest {
  private static final String MODEL = "# A comment\ndetector(1) D0\nerror(0.1) D0 D1 L1\n";
  private static final String CIRCUIT =
      """
      REPEAT 2 {
        X_ERROR(0.1) 0
      }
      M 0
      DETECTOR rec[-1]
      DETECTOR rec[-1]
      OBSERVABLE_INCLUDE(1) rec[-1]
      """;

  @TempDir Path folder;

  @Test
  void theModelMayBeACircuit() throws IOException {
    assertThat(decode(MODEL, "11\n00\n").result()).isEqualTo("01\n00\n");
    assertThat(decode(CIRCUIT, "\3\0", "--detections-format", "b8").result()).isEqualTo("01\n00\n");
  }

  @Test
  void shotsThatDoNotConvergeAreNamed() throws IOException {
    Run run = decode(MODEL, "11\n10\n", "--legs", "1", "--append-unconverged");

    assertThat(run.out()).isEqualTo("010\n001\n");
    assertThat(run.err()).contains("1 of 2 shots did not converge").contains("from 0: 1.");
    assertThat(run.status()).isZero();
  }

  @Test
  void badInputIsRefusedWithItsLine() throws IOException {
    assertThat(decode(MODEL, "11\n101\n").refusal()).contains("<stdin>:2");
    assertThat(decode(MODEL + "error(2) D0", "").refusal()).contains("model:4");
    assertThat(decode("H 0\nM 0\nDETECTOR rec[-1]", "").refusal()).contains("model: Detector D0");
    assertThat(decode("error(0.1) D0", "1").refusal()).contains("no observable");
    assertThat(decode(MODEL, "11", "--solutions", "0").refusal()).contains("solutions");
    assertThat(Run.of("qec", "decode", "-", "--detections", "-").refusal()).contains("Only one");
  }

  private Run decode(String model, String shots, String... options) throws IOException {
    String file = Files.writeString(folder.resolve("model"), model).toString();
    Stream<String> command =
        Stream.of("qec", "decode", file, "--detections", "-", "--device", "jvm");
    return Run.withInput(shots, Stream.concat(command, Stream.of(options)).toArray(String[]::new));
  }
}
