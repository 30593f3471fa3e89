package io.kernelflux;

import java.time.Duration;
import java.util.OptionalLong;

/** Limits to open a device with. Immutable. */
public final class DeviceOptions {
  private static final int MAX_THREADS = 1024;

  private final int threads;
  private final long memoryLimit;
  private final OptionalLong constantCacheLimit;
  private final Duration standstillLimit;

  private DeviceOptions(
      int threads, long memoryLimit, OptionalLong constantCacheLimit, Duration standstillLimit) {
    this.threads = threads;
    this.memoryLimit = memoryLimit;
    this.constantCacheLimit = constantCacheLimit;
    this.standstillLimit = standstillLimit;
  }

  /** All cores and all of the device's memory. */
  public static DeviceOptions defaults() {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    return new DeviceOptions(cores, Long.MAX_VALUE, OptionalLong.empty(), Duration.ofSeconds(10));
  }

  /** Sets how many threads the JVM device computes on, up to 1,024. Other devices ignore it. */
  public DeviceOptions withThreads(int threads) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "The number of threads must be from 1 to " + MAX_THREADS + ", but is " + threads + ".");
    }
    return new DeviceOptions(threads, memoryLimit, constantCacheLimit, standstillLimit);
  }

  /** Lowers the memory that the device's buffers may take together. */
  public DeviceOptions withMemoryLimit(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("A memory limit must be positive, but is " + bytes + ".");
    }
    return new DeviceOptions(threads, bytes, constantCacheLimit, standstillLimit);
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
    return new DeviceOptions(threads, memoryLimit, OptionalLong.of(bytes), standstillLimit);
  }

  /**
   * Sets how long an operation waits for an exclusive section, or for other scopes' memory, while
   * nothing happens on the device: 10 seconds unless set. Then it counts as deadlocked, and fails.
   * Raise it if sections or scopes wait that long for something else, such as a network.
   */
  public DeviceOptions withStandstillLimit(Duration limit) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException(
          "A standstill limit must be positive, but is " + limit + ".");
    }
    return new DeviceOptions(threads, memoryLimit, constantCacheLimit, limit);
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
}
