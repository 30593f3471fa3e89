package io.kernelflux.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DeviceRuntimeSearchTest {
  @TempDir Path root;

  @Test
  void runtimesComeFromBesideNvrtcAndThenFromOtherToolkits() throws IOException {
    File nvrtc = create("alone/libnvrtc.so.12");
    File beside = create("alone/libcudadevrt.a");
    create("conda/lib/libnvrtc.so.12");
    File inToolkit = create("conda/targets/x86_64-linux/lib/libcudadevrt.a");
    var environment = Map.of("CONDA_PREFIX", root + "/conda");

    assertThat(find("", environment, nvrtc)).startsWith(beside.toPath(), inToolkit.toPath());
    assertThat(find(nvrtc.getPath(), environment, nvrtc)).containsOnly(beside.toPath());
  }

  private static Stream<Path> find(String setting, Map<String, String> environment, File nvrtc) {
    return new NvrtcSearch(setting, environment)
        .deviceRuntimesNear(nvrtc)
        .map(file -> file.toPath().normalize());
  }

  private File create(String name) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file).toFile();
  }
}
