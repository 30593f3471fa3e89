package io.kernelflux.tensor.internal.kernel;

import java.util.Arrays;

/**
 * Adds up multiples of rows, up to four in a pass, in loops that the JIT vectorizes. A row must
 * stay as it is until the next {@link #flush}.
 */
final class RowSum {
  private final double[] sum = new double[2 * Tiling.THREADS.pattern];
  private final double[][] rows = {sum, sum, sum, sum};
  private final double[] factors = new double[rows.length];
  private int length;
  private int waiting;

  void begin(int newLength) {
    length = newLength;
    waiting = 0;
  }

  void add(double factor, double[] row) {
    if (waiting == rows.length) {
      flush();
    }
    factors[waiting] = factor;
    rows[waiting++] = row;
  }

  /** Returns the sum so far, which is the first term of the next pass. */
  double[] flush() {
    double[] f = factors;
    switch (waiting) {
      case 0 -> Arrays.fill(sum, 0, length, 0);
      case 1 -> one(sum, length, f[0], rows[0]);
      case 2 -> two(sum, length, f[0], rows[0], f[1], rows[1]);
      case 3 -> three(sum, length, f, rows[0], rows[1], rows[2]);
      default -> four(sum, length, f, rows[0], rows[1], rows[2], rows[3]);
    }
    factors[0] = 1;
    rows[0] = sum;
    waiting = 1;
    return sum;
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
