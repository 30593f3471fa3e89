package io.kernelflux.internal.loop;

/**
 * How many iterations to enqueue at a time: enough to hide the host's latency, and few enough that
 * a cancel is prompt, other jobs get through, and no display watchdog fires.
 */
final class ChunkSizer {
  private static final long TARGET_NANOS = 2_000_000;
  private static final int LONGEST = 2048;

  /** A slow device's bandwidth, which stands in until an iteration has been timed. */
  private static final long GUESSED_BYTES_PER_NANO = 4;

  private static final long BEST_CPU_BYTES_PER_NANO = 40;
  private static final long BEST_GPU_BYTES_PER_NANO = 4000;

  /** However cheap the iterations have been, the next may pass over a whole operand. */
  private final long fullPassNanos;

  private long nanosPerIteration;
  private long lastEnd = System.nanoTime();

  ChunkSizer(long operandBytes, boolean gpu) {
    fullPassNanos = operandBytes / (gpu ? BEST_GPU_BYTES_PER_NANO : BEST_CPU_BYTES_PER_NANO);
    nanosPerIteration = operandBytes / GUESSED_BYTES_PER_NANO;
  }

  int next() {
    long expected = Math.max(Math.max(nanosPerIteration, fullPassNanos), 1);
    return (int) Math.max(1, Math.min(TARGET_NANOS / expected, LONGEST));
  }

  void chunkEnded(int iterations) {
    long now = System.nanoTime();
    // Averaged, because two chunks may be seen to end at once.
    nanosPerIteration = (nanosPerIteration + (now - lastEnd) / iterations) / 2;
    lastEnd = now;
  }

  /** Leaves out the time since the last chunk, in which the loop only waited for room. */
  void restartClock() {
    lastEnd = System.nanoTime();
  }
}
