package io.kernelflux.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What Linux says of the processor. Elsewhere, what Java knows. */
final class Processor {
  private static final Path INFO = Path.of("/proc/cpuinfo");

  private Processor() {}

  static String name() {
    return first(INFO, "model name").orElse(System.getProperty("os.arch"))
        + first(INFO, "cpu family")
            .map(
                family ->
                    " (family %s, model %s)".formatted(family, first(INFO, "model").orElse("?")))
            .orElse("");
  }

  static int physicalCores() {
    List<String> sockets = values(INFO, "physical id");
    List<String> cores = values(INFO, "core id");
    long distinct =
        IntStream.range(0, Math.min(sockets.size(), cores.size()))
            .mapToObj(i -> List.of(sockets.get(i), cores.get(i)))
            .distinct()
            .count();
    int allowed = Runtime.getRuntime().availableProcessors();
    return distinct == 0 ? allowed : (int) Math.min(distinct, allowed);
  }

  /** The number of a processor that this process may run on. */
  static String firstAllowed() {
    return first(Path.of("/proc/self/status"), "Cpus_allowed_list").orElse("0").split("\\D", 2)[0];
  }

  private static Optional<String> first(Path file, String key) {
    return values(file, key).stream().findFirst();
  }

  private static List<String> values(Path file, String key) {
    try {
      return Files.readAllLines(file).stream()
          .map(line -> line.split("\\s*:\\s*", 2))
          .filter(parts -> parts.length == 2 && parts[0].equals(key))
          .map(parts -> parts[1])
          .toList();
    } catch (IOException notLinux) {
      return List.of();
    }
  }
}
