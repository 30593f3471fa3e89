package io.kernelflux.tensor.internal.kernel;

import java.util.Arrays;

/**
 * Numbers of a sub-block, spelled out so that a twin's loop over them needs no division: number
 * {@code e} lies {@code rows[e] + pitch * columns[e]} after the first. Mutable, for reuse.
 */
final class Pattern {
  private int[] rows = new int[1];
  private int[] columns = new int[1];
  private int[] offsets = new int[1];
  private int pitchOfOffsets;
  private int size;
  private int run;

  int size() {
    return size;
  }

  /** The numbers come in runs of this many neighbours. */
  int run() {
    return run;
  }

  /** Begins anew, with that many neighbours. */
  void reset(int length) {
    size = 1;
    run = 1;
    extend(length, 1, 0);
  }

  /** Begins anew, with every {@code step}th of that many neighbours, and the last of them. */
  void resetToSamples(int length, int step) {
    reset(1);
    extend((length + 2 * step - 2) / step, step, 0);
    rows[size - 1] = length - 1;
  }

  /** Repeats what there is along a slower axis. */
  void extend(int extent, int row, int column) {
    int period = size;
    size *= extent;
    pitchOfOffsets = 0;
    if (run == period && row == run) {
      run = size;
    }
    if (size > rows.length) {
      rows = Arrays.copyOf(rows, 2 * size);
      columns = Arrays.copyOf(columns, 2 * size);
      offsets = new int[2 * size];
    }
    repeat(rows, period, extent, row);
    repeat(columns, period, extent, column);
  }

  /** How far each number lies from the first, in a sub-block of this pitch. */
  int[] offsets(int pitch) {
    if (columns[size - 1] == 0) {
      return rows;
    }
    if (pitch != pitchOfOffsets) {
      combine(offsets, rows, pitch, columns, size);
      pitchOfOffsets = pitch;
    }
    return offsets;
  }

  private static void combine(int[] offsets, int[] rows, int pitch, int[] columns, int size) {
    for (int e = 0; e < size; e++) {
      offsets[e] = rows[e] + pitch * columns[e];
    }
  }

  private static void repeat(int[] table, int period, int extent, int stride) {
    for (int step = 1; step < extent; step++) {
      int start = step * period;
      int added = step * stride;
      for (int e = 0; e < period; e++) {
        table[start + e] = table[e] + added;
      }
    }
  }
}
