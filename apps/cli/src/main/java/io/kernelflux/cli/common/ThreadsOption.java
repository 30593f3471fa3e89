package io.kernelflux.cli.common;

import io.kernelflux.DeviceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code --threads}, for every command that computes. */
public final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      scope = ScopeType.INHERIT,
      description = "Threads of the JVM device. Default: one for each core that the job can use.")
  private @Nullable Integer threads;

  public DeviceOptions deviceOptions() {
    DeviceOptions all = DeviceOptions.defaults();
    return threads == null ? all : all.withThreads(threads);
  }

  /** For a job that can use only so many threads, unless the user asks for more. */
  public DeviceOptions deviceOptions(int usefulThreads) {
    DeviceOptions most = deviceOptions();
    return threads == null ? most.withThreads(Math.min(most.threads(), usefulThreads)) : most;
  }
}
