package io.kernelflux.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.cache.KernelCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a main class in a new JVM, for what happens once in a process or could kill it. */
final class ChildJvm {
  private ChildJvm() {}

  /** The lines that it printed, once it has ended normally with nothing on standard error. */
  static List<String> run(
      Path folder, Class<?> main, Map<String, String> environment, String... flags)
      throws IOException, InterruptedException {
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags));
    command.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-D" + KernelCache.PROPERTY + "=" + folder.resolve("kernel-cache"),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    // The launcher announces these on standard error.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      int status = process.waitFor();
      assertThat(err).isEmptyFile();
      assertThat(status).as(Files.readString(out)).isZero();
      return Files.readAllLines(out);
    } finally {
      process.destroyForcibly();
    }
  }
}
