package io.kernelflux.cli;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.internal.choice.Demand;
import io.kernelflux.internal.choice.DeviceChoice;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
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

  /**
   * For many jobs: one id, several with commas, all, or auto for the JVM device and any GPUs that
   * would pay.
   */
  List<Device> openEach(OpenDevices owner, Demand all) {
    List<String> ids = isAuto() ? new DeviceChoice(all, limits()).pool() : namedIds();
    return ids.stream().map(each -> owner.open(Devices.open(each, limits()))).toList();
  }

  Mono<Device> openFor(Demand job) {
    return isAuto() ? new DeviceChoice(job, limits()).open() : Devices.open(id, limits());
  }

  Mono<Device> openFor(Circuit circuit) {
    return isAuto() ? Stabilizers.openDeviceFor(circuit, limits()) : Devices.open(id, limits());
  }

  Mono<Device> openFor(Tableau tableau, CanonicalOptions options) {
    DeviceOptions limits = threads.deviceOptionsFor(tableau);
    return isAuto()
        ? Stabilizers.openDeviceFor(tableau, options, limits)
        : Devices.open(id, limits);
  }

  private boolean isAuto() {
    return id.equalsIgnoreCase(AUTO);
  }

  private DeviceOptions limits() {
    return threads.deviceOptions();
  }

  private List<String> namedIds() {
    if (!id.equalsIgnoreCase("all")) {
      return Pattern.compile("\\s*,\\s*").splitAsStream(id).distinct().toList();
    }
    return Blocking.await(Devices.discover()).devices().stream()
        .sorted(Comparator.comparing(device -> device.type() != DeviceInfo.Type.GPU))
        .map(DeviceInfo::id)
        .toList();
  }
}
