package io.kernelflux.internal.loop;

import java.util.List;

/** {@code DEVICE_LAUNCH}: one group launches a chunk's phases from the device. */
record DeviceLaunch(ChunkKernel kernel, int phases) implements Iterations {
  /**
   * A chunk's launches are all pending until it ends. A CUDA context allows 2,048, for all the
   * streams of all the devices and libraries that share it.
   */
  private static final int MAX_PENDING_LAUNCHES = 64;

  private static final List<Object> NO_BARRIER = List.of(0, 0, 0L);

  @Override
  public int longestChunk(int enqueuedSoFar) {
    int allowed = Math.max(1, MAX_PENDING_LAUNCHES / (phases + 1));
    return Math.min(Iterations.super.longestChunk(enqueuedSoFar), allowed);
  }

  @Override
  public void enqueue(int first, int count) {
    kernel.launch(1, first, count, NO_BARRIER);
  }
}
