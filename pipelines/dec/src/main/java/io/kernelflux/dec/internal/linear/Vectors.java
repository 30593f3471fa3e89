package io.kernelflux.dec.internal.linear;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** Arithmetic on arrays of doubles. Each result is a new array. */
final class Vectors {
  private Vectors() {}

  static double[] of(int length, IntToDoubleFunction entry) {
    double[] x = new double[length];
    Arrays.setAll(x, entry);
    return x;
  }

  static double[] filled(int length, double value) {
    double[] x = new double[length];
    Arrays.fill(x, value);
    return x;
  }

  /** Between -1 and 1, and the same each time. */
  static double[] random(int length) {
    SplittableRandom random = new SplittableRandom(1);
    return of(length, i -> 2 * random.nextDouble() - 1);
  }

  /** x + factor y. */
  static double[] plus(double[] x, double factor, double[] y) {
    double[] sum = new double[x.length];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = x[i] + factor * y[i];
    }
    return sum;
  }

  /** The product entry by entry. */
  static double[] times(double[] x, double[] y) {
    double[] product = new double[x.length];
    for (int i = 0; i < product.length; i++) {
      product[i] = x[i] * y[i];
    }
    return product;
  }

  /** 1 over each magnitude, and 0 for 0. */
  static double[] inverseMagnitudes(double[] x) {
    double[] inverses = new double[x.length];
    for (int i = 0; i < inverses.length; i++) {
      inverses[i] = x[i] == 0 ? 0 : 1 / Math.abs(x[i]);
    }
    return inverses;
  }

  static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  static double norm(double[] x) {
    return Math.sqrt(dot(x, x));
  }

  /** 1 or -1 if all entries but the zeros have that sign, and 0 if they differ or all are 0. */
  static int commonSign(double[] x) {
    boolean positive = false;
    boolean negative = false;
    for (double entry : x) {
      positive |= entry > 0;
      negative |= entry < 0;
    }
    return (positive ? 1 : 0) - (negative ? 1 : 0);
  }
}
