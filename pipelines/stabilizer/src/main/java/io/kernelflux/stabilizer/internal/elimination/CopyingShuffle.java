package io.kernelflux.stabilizer.internal.elimination;

import java.util.Arrays;

/** Reorders qubits row by row and run by run, with memory for only one side of one row. */
final class CopyingShuffle implements ColumnShuffle {
  private final int[] runs;
  private final boolean reverses;
  private final int words;

  /** A side as it was, or mirrored, and a word of zeros. */
  private final long[] old;

  CopyingShuffle(int[] runs, int step, int words) {
    this.runs = runs;
    this.reverses = step < 0;
    this.words = words;
    this.old = new long[words + 1];
  }

  @Override
  public void apply(long[] packed, int firstRow, int rows) {
    int lastPlace = Long.SIZE * words - 1;
    for (int side = 2 * firstRow; side < 2 * (firstRow + rows); side++) {
      int at = side * words;
      for (int word = 0; word < words; word++) {
        old[word] = reverses ? Long.reverse(packed[at + words - 1 - word]) : packed[at + word];
      }
      Arrays.fill(packed, at, at + words, 0);
      // The last run has only spare bits, which are zero.
      for (int run = 0, place = 0; run < runs.length - 2; place = runs[run], run += 2) {
        copy(place, runs[run], reverses ? lastPlace - runs[run + 1] : runs[run + 1], packed, at);
      }
    }
  }

  private void copy(int first, int end, int offset, long[] packed, int at) {
    for (int place = first; place < end; place = (place | 63) + 1) {
      int from = place + offset;
      long bits = old[from >> 6] >>> from | old[(from >> 6) + 1] << 1 << ~from;
      packed[at + (place >> 6)] |= (bits & -1L >>> -Math.min(Long.SIZE, end - place)) << place;
    }
  }
}
