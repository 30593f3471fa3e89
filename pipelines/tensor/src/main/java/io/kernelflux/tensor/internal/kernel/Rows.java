package io.kernelflux.tensor.internal.kernel;

import java.util.Arrays;

/** A twin's working memory. Rows are separate arrays, so that the JIT vectorizes sums of them. */
final class Rows {
  private double[][] rows = new double[0][];

  /** A row that has been filled. */
  double[] get(int number) {
    return rows[number];
  }

  /** The row of this number, with at least that length. Its contents stay until it has to grow. */
  double[] get(int number, int length) {
    if (number >= rows.length) {
      int had = rows.length;
      rows = Arrays.copyOf(rows, 2 * number + 2);
      Arrays.fill(rows, had, rows.length, new double[0]);
    }
    if (rows[number].length < length) {
      rows[number] = new double[length];
    }
    return rows[number];
  }
}
