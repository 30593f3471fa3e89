package io.kernelflux.internal.runtime;

/** How a strategy puts a loop's iterations on a lane. */
interface Iterations {
  void enqueue(int first, int count);

  /** The most that a chunk should have after so many, as far as the strategy cares. */
  int longestChunk(int enqueuedSoFar);

  /** Sees the control buffer as a chunk left it. */
  default void chunkEnded(int[] control) {}

  /** Called when nothing more will be enqueued. */
  default void close() {}
}
