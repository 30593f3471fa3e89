package io.kernelflux.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** Loads the simulator by its path. The loader then takes it for {@code libcuda.so.1} by name. */
final class Installer {

  private static final int LACKS_A_TOOL = 69;

  private static @Nullable Simulator installed;

  private Installer() {}

  static synchronized Simulator install() {
    if (installed == null) {
      Path folder = build();
      installed = Native.load(folder.resolve("libcuda.so.1").toString(), Simulator.class);
      System.setProperty("kernelflux.nvrtc", folder.resolve("libnvrtc-simulated.so").toString());
    }
    return installed;
  }

  private static Path build() {
    if (!Platform.isLinux()) {
      throw absent("The CUDA simulator needs Linux.");
    }
    Path script =
        Path.of(System.getProperty("kernelflux.checkout", ""), "tests/cuda-simulator/build");
    try {
      Process build = new ProcessBuilder(script.toString()).redirectErrorStream(true).start();
      String output = new String(build.getInputStream().readAllBytes(), UTF_8).strip();
      int status = build.onExit().join().exitValue();
      if (status != 0) {
        throw status == LACKS_A_TOOL ? absent(output) : new IllegalStateException(output);
      }
      return Path.of(output.substring(output.lastIndexOf('\n') + 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static RuntimeException absent(String reason) {
    String required = System.getenv().getOrDefault("KERNELFLUX_REQUIRE", "");
    return List.of(required.strip().split("\\s*,\\s*", -1)).contains("simulator")
        ? new IllegalStateException("KERNELFLUX_REQUIRE lists simulator. " + reason)
        : new TestAbortedException(reason);
  }
}
