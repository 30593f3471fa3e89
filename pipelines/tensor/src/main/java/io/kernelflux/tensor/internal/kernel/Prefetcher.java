package io.kernelflux.tensor.internal.kernel;

/**
 * Brings stretches of a buffer into the cache, by reading a number from each cache line. It walks
 * four at once, which a core fetches nearly twice as fast as one.
 */
final class Prefetcher {
  private static final int STREAMS = 4;

  /** Keeps the JIT from dropping the loads. */
  @SuppressWarnings("UnusedVariable")
  private static long sink;

  private final Storage storage;
  private final int[] starts = new int[STREAMS];
  private final int[] lengths = new int[STREAMS];
  private int waiting;
  private long bits;

  Prefetcher(Storage storage) {
    this.storage = storage;
  }

  void add(int start, int length) {
    int last = waiting - 1;
    if (last >= 0 && starts[last] + lengths[last] == start) {
      lengths[last] += length;
      return;
    }
    if (waiting == STREAMS) {
      finishShortest();
    }
    starts[waiting] = start;
    lengths[waiting++] = length;
  }

  /** Fetches what still waits. A long stretch serves as four streams. */
  void finish() {
    while (waiting > 0) {
      int start = starts[--waiting];
      int length = lengths[waiting];
      int quarter = length / STREAMS;
      int rest = length - 3 * quarter;
      bits ^= storage.touch(start, start + quarter, start + 2 * quarter, start + 3 * quarter, rest);
    }
    sink = bits;
  }

  private void finishShortest() {
    int shortest = Math.min(Math.min(lengths[0], lengths[1]), Math.min(lengths[2], lengths[3]));
    bits ^= storage.touch(starts[0], starts[1], starts[2], starts[3], shortest);
    waiting = 0;
    for (int stream = 0; stream < STREAMS; stream++) {
      if (lengths[stream] > shortest) {
        starts[waiting] = starts[stream] + shortest;
        lengths[waiting++] = lengths[stream] - shortest;
      }
    }
  }
}
