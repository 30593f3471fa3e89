package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import java.util.Locale;
import java.util.concurrent.RejectedExecutionException;

/** What a device refuses for its size or number, in words that name the limit. Thread-safe. */
public final class Limits {
  /** As many as a {@code flatMap} inside a {@code flatMap} subscribes by default. */
  public static final int MAX_OPERATIONS = 65_536;

  /** The driver's description, with the user's limit on memory applied. */
  final DeviceInfo info;

  private final String sourceOfLimit;

  Limits(DeviceInfo driver, long memoryLimit) {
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
          " Its limit of %s was set by DeviceOptions.withMemoryLimit."
              .formatted(Sizes.format(memoryLimit));
    } else if (driver.type() == DeviceInfo.Type.JVM) {
      sourceOfLimit = " It may use half of the Java heap; see -Xmx.";
    } else {
      sourceOfLimit = "";
    }
  }

  /** Refuses one more of something, if there are so many already. */
  void requirePlaceBeside(long others, String what) {
    if (others >= MAX_OPERATIONS) {
      throw tooMany("Device \"" + info.id() + "\"", what);
    }
  }

  public static RejectedExecutionException tooMany(String holder, String what) {
    return new RejectedExecutionException(
        String.format(
            Locale.ROOT,
            "%s takes at most %,d %s at once. Subscribe fewer at a time, as flatMap does.",
            holder,
            MAX_OPERATIONS,
            what));
  }

  /** Refuses what would not fit even an empty device. */
  void requirePossible(long total, long largestBuffer) {
    if (total > info.memoryBytes()) {
      throw refusal(total, "has " + Sizes.format(info.memoryBytes()) + " in all." + sourceOfLimit);
    }
    if (largestBuffer > info.maxBufferBytes()) {
      throw refusal(
          largestBuffer, "allows one buffer " + Sizes.format(info.maxBufferBytes()) + ".");
    }
  }

  /**
   * The error for what would fit an empty device.
   *
   * @param why sentences that say why waiting is no use, each after a space
   */
  DeviceMemoryException noRoom(long bytes, long room, String why) {
    return refusal(
        bytes, "has only " + Sizes.format(room) + " beside what is held." + sourceOfLimit + why);
  }

  private DeviceMemoryException refusal(long bytes, String limit) {
    return new DeviceMemoryException(
        "The operation needs %s, but device \"%s\" %s"
            .formatted(Sizes.format(bytes), info.id(), limit));
  }
}
