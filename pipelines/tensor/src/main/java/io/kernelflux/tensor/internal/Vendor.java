package io.kernelflux.tensor.internal;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.vendor.VendorBlas;
import io.kernelflux.internal.vendor.VendorLapack;
import io.kernelflux.internal.vendor.VendorLibraries;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** The libraries of a device's vendor, each sought once, and which blocks go to them. */
public final class Vendor {
  /**
   * The least work that goes to a library.
   *
   * @param blockProduct the multiplications in one block, which gets a launch to itself
   * @param allProducts those in all such blocks, since lending a stream makes the host wait for it
   * @param factorizedSide the shorter side of a block, which is moved to the device and back
   */
  public record Thresholds(double blockProduct, double allProducts, int factorizedSide) {
    /** These are guesses. The benchmarks of networks time both ways, at sizes around them. */
    public static final Thresholds DEFAULT = new Thresholds(1 << 24, 1 << 27, 512);

    /** Takes square blocks from this side on. */
    public static Thresholds ofSide(int side) {
      return new Thresholds(Math.pow(side, 3), 0, side);
    }
  }

  private static final Map<Device, Vendor> OF_DEVICE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final DeviceInfo device;
  private volatile Thresholds thresholds = Thresholds.DEFAULT;
  private final Map<Class<?>, Optional<?>> sought = new ConcurrentHashMap<>();

  private Vendor(DeviceInfo device) {
    this.device = device;
  }

  public static Vendor of(Device device) {
    return OF_DEVICE.computeIfAbsent(device, first -> new Vendor(device.info()));
  }

  public Thresholds thresholds() {
    return thresholds;
  }

  /** For checks and benchmarks, which have the device to themselves: runs work under others. */
  public <T> Mono<T> under(Thresholds others, Mono<T> work) {
    return Mono.using(
        () -> thresholds = others, set -> work, set -> thresholds = Thresholds.DEFAULT);
  }

  public Optional<VendorBlas> blas() {
    return seek(VendorBlas.class, VendorLibraries::blas);
  }

  public Optional<VendorLapack> lapack() {
    return seek(VendorLapack.class, VendorLibraries::lapack);
  }

  private <L> Optional<L> seek(Class<L> kind, Function<VendorLibraries, Optional<L>> library) {
    return device.type() != DeviceInfo.Type.GPU
        ? Optional.empty()
        : sought
            .computeIfAbsent(kind, first -> VendorLibraries.of(device).flatMap(library))
            .map(kind::cast);
  }
}
