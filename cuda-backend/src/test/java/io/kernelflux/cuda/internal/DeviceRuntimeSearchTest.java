package io.kernelflux.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DeviceRuntimeSearchTest {
  @TempDir Path root;

  @Test
  void theRuntimeComesFromBesideNvrtcOrElseFromAToolkitOfItsVersion() throws IOException {
    File nvrtc = create("alone/libnvrtc.so.12");
    create("newer/lib64/libnvrtc.so.13");
    create("newer/lib64/libcudadevrt.a");
    create("same/lib/libnvrtc.so.12");
    File inToolkit = create("same/targets/x86_64-linux/lib/libcudadevrt.a");
    var environment = Map.of("CUDA_HOME", root + "/newer", "CONDA_PREFIX", root + "/same");

    assertThat(find("", environment, nvrtc)).hasValue(inToolkit.toPath());
    assertThat(find(nvrtc.getPath(), environment, nvrtc)).as("with a setting").isEmpty();

    File beside = create("alone/libcudadevrt.a");
    assertThat(find("", environment, nvrtc)).hasValue(beside.toPath());
  }

  private static Optional<Path> find(String setting, Map<String, String> environment, File nvrtc) {
    return new NvrtcSearch(setting, environment)
        .deviceRuntimeFor(nvrtc)
        .map(file -> file.toPath().normalize());
  }

  private File create(String name) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file).toFile();
  }
}
