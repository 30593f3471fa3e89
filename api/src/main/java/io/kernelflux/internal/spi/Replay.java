package io.kernelflux.internal.spi;

/** Launches that a driver has captured, to enqueue with one call. Used on the device thread. */
public interface Replay {
  /** Enqueues them on any of the device's streams. */
  void enqueueOn(Stream stream);

  /** Never waits, and may be called while replays are still running. */
  void release();
}
