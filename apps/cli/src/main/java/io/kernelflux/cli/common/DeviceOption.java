package io.kernelflux.cli.common;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import reactor.core.publisher.Mono;

/** {@code --device} and {@code --threads}, for every command that computes. */
public final class DeviceOption {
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
  public List<Device> openEach(OpenDevices owner, Demand all) {
    List<String> ids = isAuto() ? Blocking.await(Devices.idsToShare(all, limits())) : namedIds();
    return ids.stream().map(each -> owner.open(Devices.open(each, limits()))).toList();
  }

  public Mono<Device> openFor(Demand job) {
    return open(limits -> Devices.openFor(job, limits), Integer.MAX_VALUE);
  }

  /** Opens the named device, or else what {@code auto} opens. */
  public Mono<Device> open(Function<DeviceOptions, Mono<Device>> auto, int usefulThreads) {
    DeviceOptions limits = threads.deviceOptions(usefulThreads);
    return isAuto() ? auto.apply(limits) : Devices.open(id, limits);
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
