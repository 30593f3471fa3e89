package io.kernelflux.cli;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import reactor.core.publisher.Mono;

/** {@code --device} and {@code --threads}, for every command that computes. */
final class DeviceOption {
  private static final String AUTO = "auto";

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "auto, jvm, opencl[:N] or cuda[:N]. Default: auto, the fastest for the job.")
  private String id = AUTO;

  @Mixin private final ThreadsOption threads = new ThreadsOption();

  /** Whether the choice is left to the command, which may know its job better than the library. */
  boolean isAuto() {
    return id.equalsIgnoreCase(AUTO);
  }

  DeviceOptions limits() {
    return threads.deviceOptions();
  }

  Mono<Device> open() {
    return Devices.open(id, limits());
  }
}
