package io.kernelflux.stabilizer.internal.batch;

import io.kernelflux.stabilizer.Form;
import java.util.Arrays;

/** The forms that take one pivot for each column, on one small tableau. */
final class SmallReduction {
  private final SmallRows rows;
  private final int qubits;
  private final long[] masks;
  private final int[] pivots;
  private int rank;

  private SmallReduction(SmallRows rows, int qubits) {
    this.rows = rows;
    this.qubits = qubits;
    this.masks = new long[rows.count()];
    this.pivots = new int[rows.count()];
  }

  /**
   * Returns the pivots' columns.
   *
   * @param listedCount how many of {@code listed} to visit, or -1 to visit every qubit in turn
   */
  static int[] reduce(SmallRows rows, int qubits, Form form, int[] listed, int listedCount) {
    SmallReduction reduction = new SmallReduction(rows, qubits);
    if (form == Form.STANDARD || form == Form.GOTTESMAN) {
      reduction.bySides(form == Form.GOTTESMAN);
    } else {
      for (int step = 0; step < 2 * (listedCount < 0 ? qubits : listedCount); step++) {
        reduction.pivot(step % 2, listedCount < 0 ? step / 2 : listed[step / 2], form == Form.RREF);
      }
    }
    return Arrays.copyOf(reduction.pivots, reduction.rank);
  }

  private void bySides(boolean gottesman) {
    boolean[] hasPivot = new boolean[qubits];
    for (int side = 0; side < 2; side++) {
      for (int qubit = 0; qubit < qubits && rank < rows.count(); qubit++) {
        if (!(gottesman && hasPivot[qubit])) {
          hasPivot[qubit] = pivot(side, qubit, false);
        }
      }
    }
    if (gottesman) {
      int[] order = new int[qubits];
      for (int k = 0; k < rank; k++) {
        order[k] = pivots[k] / 2;
      }
      for (int qubit = 0, next = rank; qubit < qubits; qubit++) {
        if (!hasPivot[qubit]) {
          order[next++] = qubit;
        }
      }
      rows.reorder(order);
    }
  }

  private boolean pivot(int side, int qubit, boolean upward) {
    long[] words = rows.wordsWith(side, qubit);
    int end = upward ? rows.count() - rank : rows.count();
    int first = upward ? 0 : rank;
    while (first < end && (words[first] >>> qubit & 1) == 0) {
      first++;
    }
    if (first == end) {
      return false;
    }
    int place = upward ? end - 1 : rank;
    rows.swap(first, place);
    SmallRows.spread(words, qubit, masks);
    masks[place] = 0;
    rows.multiply(masks, place);
    pivots[rank++] = 2 * qubit + side;
    return true;
  }
}
