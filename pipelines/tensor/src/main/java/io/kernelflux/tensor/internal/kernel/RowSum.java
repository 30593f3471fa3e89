package io.kernelflux.tensor.internal.kernel;

import java.util.Arrays;

/**
 * Adds up multiples of rows, up to four in a pass, in loops that the JIT vectorizes. A row must
 * stay as it is until the next {@link #flush}.
 */
final class RowSum {
  private static final int AT_ONCE = 4;

  private final Rows rows;
  private final int own;

  /** Rows by number, since each store of a reference would cost the collector's barrier. */
  private final int[] numbers = new int[AT_ONCE];

  private final double[] factors = new double[AT_ONCE];
  private int length;
  private int waiting;

  /** Keeps the sum in the row of this number. */
  RowSum(Rows rows, int own) {
    this.rows = rows;
    this.own = own;
  }

  void begin(int newLength) {
    length = newLength;
    waiting = 0;
  }

  void add(double factor, int row) {
    if (waiting == AT_ONCE) {
      flush();
    }
    factors[waiting] = factor;
    numbers[waiting++] = row;
  }

  /** Returns the sum so far, which is the first term of the next pass. */
  double[] flush() {
    double[] sum = rows.get(own, length);
    double[] f = factors;
    switch (waiting) {
      case 0 -> Arrays.fill(sum, 0, length, 0);
      case 1 -> one(sum, length, f[0], row(0));
      case 2 -> two(sum, length, f[0], row(0), f[1], row(1));
      case 3 -> three(sum, length, f, row(0), row(1), row(2));
      default -> four(sum, length, f, row(0), row(1), row(2), row(3));
    }
    factors[0] = 1;
    numbers[0] = own;
    waiting = 1;
    return sum;
  }

  private double[] row(int term) {
    return rows.get(numbers[term]);
  }

  private static void one(double[] sum, int length, double a, double[] x) {
    for (int i = 0; i < length; i++) {
      sum[i] = a * x[i];
    }
  }

  private static void two(double[] sum, int length, double a, double[] x, double b, double[] y) {
    for (int i = 0; i < length; i++) {
      sum[i] = a * x[i] + b * y[i];
    }
  }

  private static void three(
      double[] sum, int length, double[] factors, double[] x, double[] y, double[] z) {
    double a = factors[0];
    double b = factors[1];
    double c = factors[2];
    for (int i = 0; i < length; i++) {
      sum[i] = a * x[i] + b * y[i] + c * z[i];
    }
  }

  private static void four(
      double[] sum, int length, double[] factors, double[] w, double[] x, double[] y, double[] z) {
    double a = factors[0];
    double b = factors[1];
    double c = factors[2];
    double d = factors[3];
    for (int i = 0; i < length; i++) {
      sum[i] = (a * w[i] + b * x[i]) + (c * y[i] + d * z[i]);
    }
  }
}
