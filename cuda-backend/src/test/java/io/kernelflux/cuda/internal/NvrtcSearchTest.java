package io.kernelflux.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.jna.Platform;
import io.kernelflux.DeviceUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class NvrtcSearchTest {
  private static final String NVRTC_12 =
      Platform.isWindows() ? "nvrtc64_120_0.dll" : "libnvrtc.so.12";
  private static final String NVRTC_13 =
      Platform.isWindows() ? "nvrtc64_130_0.dll" : "libnvrtc.so.13";

  @TempDir Path root;

  @Test
  void toolkitsComeBeforeCondaAndBareNamesLast() throws IOException {
    String home = emptyFile("home/lib64/" + NVRTC_12);
    String path = emptyFile("path/bin/x64/" + NVRTC_13);
    String conda = emptyFile("conda/lib/" + NVRTC_13);
    Map<String, String> environment =
        Map.of(
            "CUDA_HOME", folder("home"),
            "CUDA_PATH", folder("path"),
            "CONDA_PREFIX", folder("conda"),
            "KERNELFLUX_NVRTC", "");

    assertThat(new NvrtcSearch("", environment).candidates())
        .startsWith(home, path, conda)
        .endsWith(NVRTC_13, NVRTC_12);
  }

  @Test
  void aSettingIsAFileOrAFolderAndThePropertyWins() throws IOException {
    String inFolder = emptyFile("variable/" + NVRTC_12);
    String file = emptyFile("property/renamed");
    Map<String, String> environment = Map.of("KERNELFLUX_NVRTC", folder("variable"));

    assertThat(new NvrtcSearch("", environment).candidates()).containsExactly(inFolder);
    assertThat(new NvrtcSearch(file, environment).candidates()).containsExactly(file);
  }

  @Test
  void aWrongSettingHasNoFallback() throws IOException {
    emptyFile("home/lib64/" + NVRTC_12);
    NvrtcSearch search = new NvrtcSearch(folder("typo"), Map.of("CUDA_HOME", folder("home")));

    assertThat(search.candidates()).isEmpty();
    assertThatExceptionOfType(DeviceUnavailableException.class)
        .isThrownBy(search::load)
        .withMessageContainingAll("KERNELFLUX_NVRTC", folder("typo"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anotherLibraryIsRefusedAtOnce() {
    String notNvrtc = Path.of(System.getProperty("java.home"), "lib/libjava.so").toString();

    assertThatExceptionOfType(DeviceUnavailableException.class)
        .isThrownBy(new NvrtcSearch(notNvrtc, Map.of())::load)
        .withStackTraceContaining("undefined symbol: nvrtc");
  }

  private String folder(String name) {
    return root.resolve(name).toString();
  }

  private String emptyFile(String name) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file).toString();
  }
}
