package io.kernelflux;

/**
 * How the iterations of a {@link Loop} are driven. Every strategy gives the same result, reports
 * progress and can be cancelled, because each runs a bounded chunk of iterations at a time.
 */
public enum LoopStrategy {
  /**
   * The one expected to be fastest for the device, the loop's bound and the size of its phases: a
   * barrier where launching would take much of the time, and otherwise {@link #HOST_ASYNC}. A given
   * loop on a given device always gets the same.
   */
  AUTO,
  /** One cooperative launch for each chunk, whose groups the driver guarantees to run at once. */
  NATIVE_BARRIER,
  /** One ordinary launch for each chunk. Only groups that are found running meet at its barrier. */
  ATOMIC_BARRIER,
  /** A parent kernel tests the stop flag, and launches the next iteration from the device. */
  DEVICE_LAUNCH,
  /** Chunks of launches are enqueued ahead, and the stop flag is read without waiting. */
  HOST_ASYNC,
  /** Launch, wait, read the stop flag, repeat. Slow: a baseline, and an aid to debugging. */
  HOST_SYNC
}
