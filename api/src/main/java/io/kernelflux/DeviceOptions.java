package io.kernelflux;

/** Limits to open a device with. Immutable. */
public final class DeviceOptions {
  private static final int MAX_THREADS = 1024;

  private final int threads;
  private final long memoryLimit;

  private DeviceOptions(int threads, long memoryLimit) {
    this.threads = threads;
    this.memoryLimit = memoryLimit;
  }

  /** All cores and all of the device's memory. */
  public static DeviceOptions defaults() {
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    return new DeviceOptions(cores, Long.MAX_VALUE);
  }

  /** Sets how many threads the JVM device computes on, up to 1,024. Other devices ignore it. */
  public DeviceOptions withThreads(int threads) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "The number of threads must be from 1 to " + MAX_THREADS + ", but is " + threads + ".");
    }
    return new DeviceOptions(threads, memoryLimit);
  }

  /** Lowers the memory that the device's buffers may take together. */
  public DeviceOptions withMemoryLimit(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("A memory limit must be positive, but is " + bytes + ".");
    }
    return new DeviceOptions(threads, bytes);
  }

  public int threads() {
    return threads;
  }

  public long memoryLimit() {
    return memoryLimit;
  }
}
