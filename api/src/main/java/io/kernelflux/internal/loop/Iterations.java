package io.kernelflux.internal.loop;

/** How a strategy puts a loop's iterations on a stream. */
interface Iterations {
  void enqueue(int first, int count);

  /**
   * The most that a chunk should have after so many, as far as the strategy cares. If nothing is
   * wasted after the stop flag is set, chunks can double.
   */
  default int longestChunk(int enqueuedSoFar) {
    return Math.max(8, enqueuedSoFar);
  }

  /** Whether a worker blocks on each chunk, and the next is enqueued only then. */
  default boolean isSynchronous() {
    return false;
  }

  /** Sees the control buffer as a chunk left it. */
  default void chunkEnded(int[] control) {}

  /** Called when nothing more will be enqueued. */
  default void close() {}
}
