package io.kernelflux;

import io.kernelflux.internal.check.Checker;
import io.kernelflux.internal.choice.DeviceChoice;
import io.kernelflux.internal.device.Discovery;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Finds and opens devices. The JVM device is always there; CUDA and OpenCL devices appear when
 * their back end is on the class path and their driver is installed.
 *
 * <pre>{@code
 * Mono<Result> result = Mono.usingWhen(Devices.open("auto"), device -> work(device), Device::close);
 * }</pre>
 */
public final class Devices {
  private Devices() {}

  /**
   * What discovery found.
   *
   * @param devices the JVM device, then each back end's
   * @param unavailable for each back end with no device, what is missing and how to install it
   */
  public record Inventory(List<DeviceInfo> devices, Map<String, String> unavailable) {}

  /** Lists the devices. A missing driver is reported in the inventory, never as an error. */
  public static Mono<Inventory> discover() {
    return Discovery.inventory();
  }

  /** Opens a device with no limits; see {@link #open(String, DeviceOptions)}. */
  public static Mono<Device> open(String id) {
    return open(id, DeviceOptions.defaults());
  }

  /**
   * Opens a device. Each subscription opens its own, with its own threads.
   *
   * <p><strong>Discard:</strong> the subscriber closes the device. One that opens after a cancel is
   * closed for it.
   *
   * <p><strong>Errors:</strong> {@link DeviceUnavailableException} if the device is absent; {@link
   * IllegalArgumentException} if the id is of no known form.
   *
   * @param id {@code jvm}, {@code cuda[:N]}, {@code opencl[:N]}, or {@code auto} for the first GPU
   *     that has {@code double}, has passed its {@linkplain #check check} and opens, and else the
   *     JVM device
   */
  public static Mono<Device> open(String id, DeviceOptions options) {
    return Mono.defer(
        () -> isAuto(id) ? openFor(Demand.UNKNOWN, options) : Discovery.open(id, options));
  }

  /**
   * Opens the device that will end a job soonest, start-up included. A short job gets the JVM
   * device, and loads no driver. Otherwise it is like {@link #open(String, DeviceOptions)}.
   */
  public static Mono<Device> openFor(Demand job, DeviceOptions options) {
    return new DeviceChoice(job, options).open();
  }

  /** Emits the ids of the devices to share many small jobs, given their sum. It is never empty. */
  public static Mono<List<String>> idsToShare(Demand jobs, DeviceOptions options) {
    return Mono.fromCallable(new DeviceChoice(jobs, options)::pool)
        .subscribeOn(Schedulers.boundedElastic());
  }

  /**
   * Gives a device a known-answer test of each loop strategy and of each pipeline on the class
   * path, which takes some seconds. {@code auto} takes a GPU only once it has passed. The verdict
   * is kept in the cache folder, for this device, driver and version of the library.
   *
   * <p><strong>Cancellation:</strong> closes the device, and keeps any earlier verdict.
   *
   * <p><strong>Errors:</strong> {@link DeviceUnavailableException} if the device is absent; {@link
   * IllegalArgumentException} if the id is of no known form. A test that fails is in the result.
   *
   * @param id {@code jvm}, {@code cuda[:N]} or {@code opencl[:N]}
   */
  public static Mono<DeviceCheck> check(String id) {
    return Mono.defer(
        () ->
            isAuto(id)
                ? Mono.error(
                    new IllegalArgumentException(
                        "A check is of one device, so name it: jvm, opencl[:N] or cuda[:N]."))
                : Checker.check(id));
  }

  /** Opens the JVM device on all cores, at once. The caller closes it. */
  public static Device jvm() {
    return jvm(DeviceOptions.defaults());
  }

  /** Opens the JVM device, at once. The caller closes it. */
  public static Device jvm(DeviceOptions options) {
    return Discovery.openJvm(options);
  }

  private static boolean isAuto(String id) {
    return id.strip().equalsIgnoreCase("auto");
  }
}
