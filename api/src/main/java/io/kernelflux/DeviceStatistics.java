package io.kernelflux;

import java.time.Duration;

/** A live view of what a device has done since it was opened. */
public interface DeviceStatistics {
  /** Kernels enqueued. A chunk of a loop that the device drives counts once. */
  long launches();

  /** Jobs that are waiting or running now. */
  int queueDepth();

  /** Jobs and exclusive sections that had to wait for a lease. */
  long leaseWaits();

  /** How long they waited in all. */
  Duration leaseWaitTime();

  long bytesUploaded();

  long bytesDownloaded();

  /** Times that a job found a kernel already loaded. */
  long kernelCacheHits();

  /** Times that a kernel was compiled, or loaded from disk. */
  long kernelCacheMisses();

  /** Times that a job found a {@link ConstantArray} on the device, or on its way there. */
  long constantCacheHits();

  /** Times that a job was the first to need one, or the first since its eviction. */
  long constantCacheMisses();
}
