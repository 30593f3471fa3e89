package io.kernelflux.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Oclgrind logs each race and each access out of bounds. It checks the kernels that only a CPU
 * gets, and the CUDA simulator checks the others.
 */
class OclgrindTest {
  private static final List<Path> PREFIXES =
      Stream.of("/usr/lib/oclgrind", "/usr/lib64/oclgrind", "/usr/lib", "/usr/local/lib")
          .map(Path::of)
          .toList();

  @TempDir Path folder;

  /** Its launcher loses to the installed drivers under Java, so it is made the only driver. */
  @BeforeEach
  void registerOclgrind() throws IOException {
    Optional<Path> driver =
        PREFIXES.stream()
            .map(prefix -> prefix.resolve("liboclgrind-rt-icd.so"))
            .filter(Files::exists)
            .findFirst();
    if (driver.isEmpty()) {
      Requirement.OCLGRIND.skipOrFail(
          new DeviceUnavailableException("Oclgrind is absent. On Debian, install oclgrind."));
    }
    Files.writeString(folder.resolve("oclgrind.icd"), driver.orElseThrow() + "\n");
  }

  @Test
  void aCpusEliminationAndMeasurementsHaveNoRaceAndStayInBounds() throws Exception {
    assertThat(logOf(OclgrindChild.CPU_KERNELS)).isEmpty();
  }

  @Test
  void aRacyKernelIsCaught() throws Exception {
    assertThat(logOf(OclgrindChild.RACE)).contains("data race");
  }

  private String logOf(String scenario) throws IOException, InterruptedException {
    Path log = folder.resolve("oclgrind.log");
    Path output = folder.resolve("output.txt");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "--class-path=" + System.getProperty("java.class.path"),
                OclgrindChild.class.getName(),
                scenario)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().put("OCL_ICD_VENDORS", folder.toString());
    builder.environment().put("OCLGRIND_DATA_RACES", "1");
    builder.environment().put("OCLGRIND_LOG", log.toString());
    Process child = builder.start();
    try {
      int status = child.waitFor();
      assertThat(status).as(Files.readString(output)).isZero();
      return Files.readString(log);
    } finally {
      child.destroyForcibly();
    }
  }
}
