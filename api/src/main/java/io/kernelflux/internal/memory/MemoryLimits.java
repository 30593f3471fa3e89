package io.kernelflux.internal.memory;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import java.util.Locale;

/** What a device refuses for its size, in words that name the limit. Thread-safe. */
public final class MemoryLimits {
  private static final String[] UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

  /** The driver's description, with the user's limit on memory applied. */
  final DeviceInfo info;

  private final String sourceOfLimit;

  MemoryLimits(DeviceInfo driver, long memoryLimit) {
    this.info =
        new DeviceInfo(
            driver.id(),
            driver.name(),
            driver.type(),
            driver.processors(),
            Math.min(driver.memoryBytes(), memoryLimit),
            Math.min(driver.maxBufferBytes(), memoryLimit),
            driver.strategies());
    if (memoryLimit <= driver.memoryBytes()) {
      sourceOfLimit =
          " Its limit of %s was set by DeviceOptions.withMemoryLimit.".formatted(size(memoryLimit));
    } else if (driver.type() == DeviceInfo.Type.JVM) {
      sourceOfLimit = " It may use half of the Java heap; see -Xmx.";
    } else {
      sourceOfLimit = "";
    }
  }

  /** A number of bytes, for a message. */
  public static String size(long bytes) {
    if (bytes < 1024) {
      return bytes + " bytes";
    }
    int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), UNITS[unit - 1]);
  }

  /** Refuses what would not fit even an empty device. */
  void requirePossible(long total, long largestBuffer) {
    if (total > info.memoryBytes()) {
      throw refusal(total, "has " + size(info.memoryBytes()) + " in all." + sourceOfLimit);
    }
    if (largestBuffer > info.maxBufferBytes()) {
      throw refusal(largestBuffer, "allows one buffer " + size(info.maxBufferBytes()) + ".");
    }
  }

  /**
   * The error for what would fit an empty device.
   *
   * @param why sentences that say why waiting is no use, each after a space
   */
  DeviceMemoryException noRoom(long bytes, long room, String why) {
    return refusal(bytes, "has only " + size(room) + " beside what is held." + sourceOfLimit + why);
  }

  private DeviceMemoryException refusal(long bytes, String limit) {
    return new DeviceMemoryException(
        "The operation needs %s, but device \"%s\" %s".formatted(size(bytes), info.id(), limit));
  }
}
