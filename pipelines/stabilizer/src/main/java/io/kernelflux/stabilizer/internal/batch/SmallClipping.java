package io.kernelflux.stabilizer.internal.batch;

import java.util.Arrays;

/** The clipped gauge of one small tableau. A letter is its x bit plus twice its z bit. */
final class SmallClipping {
  private static final int NONE = -1;

  private final SmallRows rows;

  /** All ones for each row that this pass has not chosen yet. */
  private final long[] waiting;

  private final long[] masks;

  private SmallClipping(SmallRows rows) {
    this.rows = rows;
    this.waiting = new long[rows.count()];
    this.masks = new long[rows.count()];
  }

  /** Returns the first pass's pivots. A qubit's first counts as on x, and its second as on z. */
  static int[] reduce(SmallRows rows, int qubits) {
    SmallClipping clipping = new SmallClipping(rows);
    int[] pivots = clipping.fromTheLeft(qubits);
    clipping.fromTheRight(qubits);
    return pivots;
  }

  private int[] fromTheLeft(int qubits) {
    Arrays.fill(waiting, -1);
    int[] pivots = new int[rows.count()];
    int rank = 0;
    for (int qubit = 0; qubit < qubits; qubit++) {
      int a = find(qubit, rank, 1, 0);
      if (a != NONE) {
        int b = find(qubit, a, 1, letter(a, qubit));
        int place = rank;
        rows.swap(a, rank);
        pivots[rank++] = 2 * qubit;
        if (b != NONE) {
          rows.swap(b, rank);
          pivots[rank++] = 2 * qubit + 1;
        }
        clean(qubit, place, b == NONE ? NONE : place + 1);
      }
    }
    return Arrays.copyOf(pivots, rank);
  }

  private void fromTheRight(int qubits) {
    Arrays.fill(waiting, -1);
    for (int qubit = qubits - 1; qubit >= 0; qubit--) {
      int a = find(qubit, rows.count() - 1, -1, 0);
      if (a != NONE) {
        clean(qubit, a, find(qubit, a, -1, letter(a, qubit)));
      }
    }
  }

  /** The next waiting row whose letter is neither the identity nor {@code other}. */
  private int find(int qubit, int from, int direction, int other) {
    for (int row = from; row >= 0 && row < rows.count(); row += direction) {
      int letter = letter(row, qubit) & (int) waiting[row];
      if (letter != 0 && letter != other) {
        return row;
      }
    }
    return NONE;
  }

  /** A row needs a if its letter anticommutes with b's, and then b if it is not yet clean. */
  private void clean(int qubit, int a, int b) {
    waiting[a] = 0;
    if (b != NONE) {
      waiting[b] = 0;
      multiplyAnticommuting(qubit, letter(b, qubit), a);
    }
    int last = b == NONE ? a : b;
    multiplyAnticommuting(qubit, letter(last, qubit) % 3 + 1, last);
  }

  private void multiplyAnticommuting(int qubit, int letter, int pivot) {
    long[] xs = rows.wordsWith(0, qubit);
    long[] zs = rows.wordsWith(1, qubit);
    long ifZ = letter >> 1;
    long ifX = letter & 1;
    for (int row = 0; row < masks.length; row++) {
      masks[row] = -((xs[row] >>> qubit & ifZ) ^ (zs[row] >>> qubit & ifX)) & waiting[row];
    }
    rows.multiply(masks, pivot);
  }

  private int letter(int row, int qubit) {
    long x = rows.wordsWith(0, qubit)[row] >>> qubit & 1;
    long z = rows.wordsWith(1, qubit)[row] >>> qubit & 1;
    return (int) (x + 2 * z);
  }
}
