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
    int tailAt = at + last;
    DoubleVector tail = updated(quad(source, a + last, x), adds, beta, target, tailAt);
    for (int stop = at + (length - 1 & -QUAD); at != stop; at += QUAD, a += QUAD) {
      updated(quad(source, a, x), adds, beta, target, at).intoArray(target, at);
    }
    tail.intoArray(target, tailAt);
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
    int tailAt = at + last;
    DoubleVector tail =
        updated(plus(quad(source, a + last, x), source, b + last, y), adds, beta, target, tailAt);
    for (int stop = at + (length - 1 & -QUAD); at != stop; at += QUAD, a += QUAD, b += QUAD) {
      updated(plus(quad(source, a, x), source, b, y), adds, beta, target, at).intoArray(target, at);
    }
    tail.intoArray(target, tailAt);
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
    int tailAt = at + last;
    DoubleVector tail =
        updated(
            plus(plus(quad(source, a + last, x), source, b + last, y), source, c + last, z),
            adds,
            beta,
            target,
            tailAt);
    for (int stop = at + (length - 1 & -QUAD);
        at != stop;
        at += QUAD, a += QUAD, b += QUAD, c += QUAD) {
      updated(plus(plus(quad(source, a, x), source, b, y), source, c, z), adds, beta, target, at)
          .intoArray(target, at);
    }
    tail.intoArray(target, tailAt);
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
    int tailAt = at + last;
    DoubleVector tail =
        updated(
            plus(
                plus(plus(quad(source, a + last, x), source, b + last, y), source, c + last, z),
                source,
                d + last,
                w),
            adds,
            beta,
            target,
            tailAt);
    for (int stop = at + (length - 1 & -QUAD);
        at != stop;
        at += QUAD, a += QUAD, b += QUAD, c += QUAD, d += QUAD) {
      updated(
              plus(plus(plus(quad(source, a, x), source, b, y), source, c, z), source, d, w),
              adds,
              beta,
              target,
              at)
          .intoArray(target, at);
    }
    tail.intoArray(target, tailAt);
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
