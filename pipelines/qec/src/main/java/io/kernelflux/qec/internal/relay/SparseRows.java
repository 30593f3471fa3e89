package io.kernelflux.qec.internal.relay;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;

/**
 * Lists of ints as one table for kernels. It begins with each row's start and length, and the
 * entries follow. The rows of a slice are interleaved, so that neighbouring lanes read neighbouring
 * addresses: a row's entry k is at its start plus k times the rows in a slice.
 */
final class SparseRows {
  private SparseRows() {}

  static ConstantArray<int[]> table(int[][] rows, int slice) {
    long length = 2L * rows.length;
    for (int first = 0; first < rows.length; first += slice) {
      length += (long) slice * longest(rows, first, slice);
    }
    int total = Math.toIntExact(Math.max(length, 1));
    return ConstantArray.computed(ElementType.INT, total, () -> filled(rows, slice, total));
  }

  private static int[] filled(int[][] rows, int slice, int length) {
    int[] table = new int[length];
    int start = 2 * rows.length;
    for (int first = 0; first < rows.length; first += slice) {
      for (int row = first; row < Math.min(first + slice, rows.length); row++) {
        table[2 * row] = start + row - first;
        table[2 * row + 1] = rows[row].length;
        for (int k = 0; k < rows[row].length; k++) {
          table[table[2 * row] + k * slice] = rows[row][k];
        }
      }
      start += slice * longest(rows, first, slice);
    }
    return table;
  }

  static int longest(int[][] rows, int first, int count) {
    int longest = 0;
    for (int row = first; row < Math.min(first + count, rows.length); row++) {
      longest = Math.max(longest, rows[row].length);
    }
    return longest;
  }
}
