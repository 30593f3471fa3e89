package io.kernelflux;

import java.util.OptionalLong;

/** Limits to open a device with. Immutable. */
public final class DeviceOptions {
  private static final int MAX_THREADS = 1024;

  private final int threads;
  private final long memoryLimit;
  private final OptionalLong constantCacheLimit;

  private DeviceOptions(int threads, long memoryLimit, OptionalLong constantCacheLimit) {
    this.threads = threads;
    this.memoryLimit = memoryLimit;
    this.constantCacheLimit = constantCacheLimit;
  }

  /** All cores and all of the device's memory. */
  public static DeviceOptions defaults() {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    return new DeviceOptions(cores, Long.MAX_VALUE, OptionalLong.empty());
  }

  /** Sets how many threads the JVM device computes on, up to 1,024. Other devices ignore it. */
  public DeviceOptions withThreads(int threads) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "The number of threads must be from 1 to " + MAX_THREADS + ", but is " + threads + ".");
    }
    return new DeviceOptions(threads, memoryLimit, constantCacheLimit);
  }

  /** Lowers the memory that the device's buffers may take together. */
  public DeviceOptions withMemoryLimit(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("A memory limit must be positive, but is " + bytes + ".");
    }
    return new DeviceOptions(threads, bytes, constantCacheLimit);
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
    return new DeviceOptions(threads, memoryLimit, OptionalLong.of(bytes));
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
}
