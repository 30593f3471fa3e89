package io.kernelflux.internal.spi;

import io.kernelflux.DeviceException;

/**
 * A point in a {@link Stream}. A stream's fences are polled in order, and each until it has once
 * answered true or thrown, which is when it releases what it holds.
 */
public interface Fence {
  /**
   * Whether the work before it has finished. Called on the device thread; never waits.
   *
   * @throws DeviceException if that work failed; the device no longer touches its memory
   */
  boolean poll();

  /** Blocking. Returns when {@link #poll()} would answer true or throw. Precedes any poll. */
  void await();
}
