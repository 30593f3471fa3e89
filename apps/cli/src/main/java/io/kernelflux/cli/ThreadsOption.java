package io.kernelflux.cli;

import io.kernelflux.DeviceOptions;
import io.kernelflux.stabilizer.Tableau;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code --threads}, for every command that computes. */
final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      scope = ScopeType.INHERIT,
      description = "Threads of the JVM device. Default: one for each core that the job can use.")
  private @Nullable Integer threads;

  DeviceOptions deviceOptions() {
    DeviceOptions all = DeviceOptions.defaults();
    return threads == null ? all : all.withThreads(threads);
  }

  /** For a command that has only this tableau to work on. */
  DeviceOptions deviceOptionsFor(Tableau tableau) {
    DeviceOptions most = deviceOptions();
    return threads == null
        ? most.withThreads(Math.min(most.threads(), ColdStart.usefulThreads(tableau)))
        : most;
  }
}
