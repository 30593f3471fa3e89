package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.operators.Relation;
import java.util.function.IntUnaryOperator;

/**
 * How a relation's rows lie in a table. Every row has {@code width} slots, which a kernel reads
 * with no loop; a shorter row pads them. What longer rows have beyond that follows, row by row.
 *
 * @param overflow how many entries lie beyond the width, in all rows together
 */
record Shape(int rows, int width, long overflow) {
  /** Below this, speed matters less than that meshes share their kernels, so rows are all loop. */
  private static final int FEWEST_ROWS_TO_UNROLL = 1024;

  private static final int MAX_WIDTH = 20;

  /** A thread reads so few entries sooner as one stream each, which the JIT indexes by the row. */
  private static final int MAX_STREAMS = 3;

  /** What an entry costs in the loop, and what entering the loop does, in unrolled entries. */
  private static final int LOOPED_ENTRY_COST = 2;

  private static final int LOOP_COST = 12;

  static Shape of(Relation relation, Domain domain) {
    int rows = domain.length(relation.from());
    if (relation.fixedWidth() > 0) {
      return new Shape(rows, relation.fixedWidth(), 0);
    }
    IntUnaryOperator lengths = relation.lengths(domain);
    long[] rowsOfLength = new long[MAX_WIDTH + 2];
    long entries = 0;
    for (int i = 0; i < rows; i++) {
      int length = lengths.applyAsInt(i);
      rowsOfLength[Math.min(length, MAX_WIDTH + 1)]++;
      entries += length;
    }
    return rows < FEWEST_ROWS_TO_UNROLL
        ? new Shape(rows, 0, entries)
        : cheapest(rows, entries, rowsOfLength);
  }

  long slots() {
    return (long) rows * width + overflow;
  }

  boolean hasLoop() {
    return overflow > 0;
  }

  /** Where entry k of a row lies, for k below the width. */
  int slot(int row, int k, boolean sequential) {
    return isSideBySide(sequential) ? width * row + k : k * rows + row;
  }

  /** Whether a row's entries are neighbours, and not the k-th entries of all rows. */
  boolean isSideBySide(boolean sequential) {
    return sequential && width > MAX_STREAMS;
  }

  private static Shape cheapest(int rows, long entries, long[] rowsOfLength) {
    Shape best = new Shape(rows, 0, entries);
    long bestCost = Long.MAX_VALUE;
    long longer = rows;
    long overflow = entries;
    for (int width = 0; width <= MAX_WIDTH; width++) {
      longer -= rowsOfLength[width];
      long looking = overflow > 0 ? rows / 2 : 0;
      long cost = (long) rows * width + looking + LOOP_COST * longer + LOOPED_ENTRY_COST * overflow;
      if (cost < bestCost) {
        best = new Shape(rows, width, overflow);
        bestCost = cost;
      }
      overflow -= longer;
    }
    return best;
  }
}
