package io.kernelflux.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the stub libraries with gcc, once. */
final class StubLibraries {
  private static final Path FOLDER = Path.of("target", "stubs").toAbsolutePath();

  /** Apart from the driver, since a toolkit need not be on the loader's path. */
  static final Path TOOLKIT = FOLDER.resolve("toolkit");

  private static boolean built;

  private StubLibraries() {}

  /** The folder that holds them. Skips the calling test where they cannot be built. */
  static synchronized Path folder() throws IOException, InterruptedException {
    assumeTrue(
        Platform.isLinux() && Platform.ARCH.equals("x86-64"), "The stubs need x86-64 Linux.");
    if (!built) {
      Files.createDirectories(TOOLKIT);
      build("stub_cuda.c", FOLDER.resolve("libcuda.so.1"));
      build("stub_nvrtc.c", TOOLKIT.resolve("libnvrtc.so.13"));
      // Of these two, only the names matter.
      build("stub_nvrtc.c", TOOLKIT.resolve("libnvrtc-builtins.so.13.0"));
      Files.writeString(TOOLKIT.resolve("libcudadevrt.a"), "");
      built = true;
    }
    return FOLDER;
  }

  private static void build(String source, Path library) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("gcc", "-O1", "-shared", "-fPIC", "-pthread"));
    command.addAll(List.of("-o", library.toString(), "src/test/c/" + source));
    command.addAll(List.of("-Wl,-soname," + library.getFileName(), "-ldl"));
    Process gcc = startOrSkip(command);
    String output = new String(gcc.getInputStream().readAllBytes(), UTF_8);
    assertThat(gcc.waitFor()).as(output).isZero();
  }

  private static Process startOrSkip(List<String> command) {
    try {
      return new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      return abort("The stubs need gcc: " + e.getMessage());
    }
  }
}
