package io.kernelflux.cli;

import io.kernelflux.DeviceOptions;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code --threads}, for every command that computes. */
final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      scope = ScopeType.INHERIT,
      description = "Threads of the JVM device. Default: one for each core.")
  private int threads = DeviceOptions.defaults().threads();

  DeviceOptions deviceOptions() {
    return DeviceOptions.defaults().withThreads(threads);
  }
}
