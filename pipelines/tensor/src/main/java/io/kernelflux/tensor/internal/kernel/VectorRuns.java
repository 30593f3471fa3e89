package io.kernelflux.tensor.internal.kernel;

import static jdk.incubator.vector.DoubleVector.SPECIES_256;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * The JVM device's version of the functions in {@code by-runs.kernel} that move a run, for doubles.
 * HotSpot makes no vectors where it cannot tell that two arrays differ. A run has a quad or more.
 * Its last quad may overlap the one before, so it is computed first and stored last.
 */
public final class VectorRuns {

  private static final int QUAD = 4;

  private VectorRuns() {}

  public static void moveOne(
      double[] source,
      double x,
      int a,
      boolean adds,
      double beta,
      double[] target,
      int at,
      int length) {
    int last = length - QUAD;
    DoubleVector tail = updated(quad(source, a + last, x), adds, beta, target, at + last);
    for (int i = 0; i < last; i = next(i)) {
      updated(quad(source, a + i, x), adds, beta, target, at + i).intoArray(target, at + i);
    }
    tail.intoArray(target, at + last);
  }

  public static void moveTwo(
      double[] source,
      double x,
      int a,
      double y,
      int b,
      boolean adds,
      double beta,
      double[] target,
      int at,
      int length) {
    int last = length - QUAD;
    DoubleVector tail =
        updated(
            plus(quad(source, a + last, x), source, b + last, y), adds, beta, target, at + last);
    for (int i = 0; i < last; i = next(i)) {
      updated(plus(quad(source, a + i, x), source, b + i, y), adds, beta, target, at + i)
          .intoArray(target, at + i);
    }
    tail.intoArray(target, at + last);
  }

  public static void moveThree(
      double[] source,
      double x,
      int a,
      double y,
      int b,
      double z,
      int c,
      boolean adds,
      double beta,
      double[] target,
      int at,
      int length) {
    int last = length - QUAD;
    DoubleVector sum =
        plus(plus(quad(source, a + last, x), source, b + last, y), source, c + last, z);
    DoubleVector tail = updated(sum, adds, beta, target, at + last);
    for (int i = 0; i < last; i = next(i)) {
      sum = plus(plus(quad(source, a + i, x), source, b + i, y), source, c + i, z);
      updated(sum, adds, beta, target, at + i).intoArray(target, at + i);
    }
    tail.intoArray(target, at + last);
  }

  public static void moveFour(
      double[] source,
      double x,
      int a,
      double y,
      int b,
      double z,
      int c,
      double w,
      int d,
      boolean adds,
      double beta,
      double[] target,
      int at,
      int length) {
    int last = length - QUAD;
    DoubleVector sum = plus(quad(source, a + last, x), source, b + last, y);
    sum = plus(plus(sum, source, c + last, z), source, d + last, w);
    DoubleVector tail = updated(sum, adds, beta, target, at + last);
    for (int i = 0; i < last; i = next(i)) {
      sum = plus(quad(source, a + i, x), source, b + i, y);
      sum = plus(plus(sum, source, c + i, z), source, d + i, w);
      updated(sum, adds, beta, target, at + i).intoArray(target, at + i);
    }
    tail.intoArray(target, at + last);
  }

  /** The JIT does not take this for a counted loop, whose prologue would outlast a short run. */
  private static int next(int i) {
    return (i | (QUAD - 1)) + 1;
  }

  private static DoubleVector quad(double[] numbers, int first, double factor) {
    return fromArray(SPECIES_256, numbers, first).mul(factor);
  }

  private static DoubleVector plus(DoubleVector sum, double[] numbers, int first, double factor) {
    return fromArray(SPECIES_256, numbers, first)
        .fma(DoubleVector.broadcast(SPECIES_256, factor), sum);
  }

  private static DoubleVector updated(
      DoubleVector sum, boolean adds, double beta, double[] target, int at) {
    return adds ? plus(sum, target, at, beta) : sum;
  }
}
