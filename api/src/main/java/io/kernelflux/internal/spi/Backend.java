package io.kernelflux.internal.spi;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import java.util.List;

/**
 * A family of devices, found with {@link java.util.ServiceLoader}. Constructing one loads no native
 * code. Its methods may block, and are called from any thread that may.
 */
public interface Backend {
  /** The prefix of its devices' ids, such as {@code cuda}. */
  String name();

  /**
   * Its devices, at least one, with the ids {@code name:0}, {@code name:1} and so on.
   *
   * @throws DeviceUnavailableException saying what is missing and how to install it
   */
  List<DeviceInfo> devices();

  /** Whether the device at this position in {@link #devices()} computes in {@code double}. */
  default boolean hasDouble(int index) {
    return true;
  }

  /** The versions of the driver and compiler behind the device at this position, on one line. */
  String driverVersion(int index);

  /** Opens the device at this position in {@link #devices()}. */
  Driver open(int index, DeviceOptions options);
}
