package io.kernelflux;

/** How the iterations of a {@link Loop} are driven. Every strategy gives the same result. */
public enum LoopStrategy {
  /** The fastest strategy that the device lists in {@link DeviceInfo#strategies()}. */
  AUTO,
  /** Chunks of iterations are enqueued ahead, and the stop flag is read without waiting. */
  HOST_ASYNC,
  /** Launch, wait, read the stop flag, repeat. Slow: a baseline, and an aid to debugging. */
  HOST_SYNC
}
