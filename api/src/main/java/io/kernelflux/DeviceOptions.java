package io.kernelflux;

import java.time.Duration;
import java.util.OptionalLong;

/** Limits to open a device with. Immutable. */
public final class DeviceOptions {
  private static final int MAX_THREADS = 1024;
  private static final Duration TEN_SECONDS = Duration.ofSeconds(10);

  private final int threads;
  private final long memoryLimit;
  private final OptionalLong constantCacheLimit;
  private final Duration standstillLimit;
  private final Duration closeLimit;

  private DeviceOptions(
      int threads,
      long memoryLimit,
      OptionalLong constantCacheLimit,
      Duration standstillLimit,
      Duration closeLimit) {
    this.threads = threads;
    this.memoryLimit = memoryLimit;
    this.constantCacheLimit = constantCacheLimit;
    this.standstillLimit = standstillLimit;
    this.closeLimit = closeLimit;
  }

  /** All cores and all of the device's memory. */
  public static DeviceOptions defaults() {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    return new DeviceOptions(cores, Long.MAX_VALUE, OptionalLong.empty(), TEN_SECONDS, TEN_SECONDS);
  }

  /** Sets how many threads the JVM device computes on, up to 1,024. Other devices ignore it. */
  public DeviceOptions withThreads(int threads) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "The number of threads must be from 1 to " + MAX_THREADS + ", but is " + threads + ".");
    }
    return new DeviceOptions(threads, memoryLimit, constantCacheLimit, standstillLimit, closeLimit);
  }

  /** Lowers the memory that the device's buffers may take together. */
  public DeviceOptions withMemoryLimit(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("A memory limit must be positive, but is " + bytes + ".");
    }
    return new DeviceOptions(threads, bytes, constantCacheLimit, standstillLimit, closeLimit);
  }

  /**
   * Sets how much memory the device's copies of {@linkplain ConstantArray constant arrays} may
   * keep: half of the device's unless set. Only copies that running jobs read can take it beyond
   * that.
   */
  public DeviceOptions withConstantCacheLimit(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("A cache limit cannot be negative, but is " + bytes + ".");
    }
    return new DeviceOptions(
        threads, memoryLimit, OptionalLong.of(bytes), standstillLimit, closeLimit);
  }

  /**
   * Sets how long an operation waits for an exclusive section, or for other scopes' memory, while
   * nothing happens on the device: 10 seconds unless set. Then it counts as deadlocked, and fails.
   * Raise it if sections or scopes wait that long for something else, such as a network.
   */
  public DeviceOptions withStandstillLimit(Duration limit) {
    requirePositive(limit, "standstill");
    return new DeviceOptions(threads, memoryLimit, constantCacheLimit, limit, closeLimit);
  }

  /**
   * Sets how long {@link Device#close} waits for running kernels: 10 seconds unless set. After half
   * of it the JVM device interrupts them. Other devices cannot, and at the limit {@code close}
   * fails. Raise it if you close a device while a kernel that you want finished may have longer to
   * run.
   */
  public DeviceOptions withCloseLimit(Duration limit) {
    requirePositive(limit, "close");
    return new DeviceOptions(threads, memoryLimit, constantCacheLimit, standstillLimit, limit);
  }

  public int threads() {
    return threads;
  }

  public long memoryLimit() {
    return memoryLimit;
  }

  /** The limit on copies of constant arrays, if one is set. */
  public OptionalLong constantCacheLimit() {
    return constantCacheLimit;
  }

  public Duration standstillLimit() {
    return standstillLimit;
  }

  public Duration closeLimit() {
    return closeLimit;
  }

  private static void requirePositive(Duration limit, String kind) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException(
          "A " + kind + " limit must be positive, but is " + limit + ".");
    }
  }
}
