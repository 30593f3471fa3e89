package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.internal.dense.Gemm;
import io.kernelflux.tensor.internal.dense.OpenBlas;
import io.kernelflux.tensor.internal.dense.Window;

/**
 * Gives a tile of {@code compose-serial.kernel} to BLAS, on the JVM device's thread that has it.
 */
public final class BlasTiles {
  // A tile's record, as products.kernel describes it.
  private static final int LEFT = 0;
  private static final int RIGHT = 1;
  private static final int TARGET = 2;
  private static final int ROWS = 3;
  private static final int COLUMNS = 4;
  private static final int PITCH = 5;
  private static final int DEPTH = 6;

  /** With fewer multiplications, the kernel is done before BLAS has been called. */
  private static final int LEAST_WORK = 64;

  /** The kernel's function in double precision. */
  public static final class Doubles {
    private Doubles() {}

    public static boolean multipliedByBlas(
        int[] plan,
        int tile,
        double[] left,
        int leftParts,
        double[] right,
        int rightParts,
        double alphaRe,
        double alphaIm,
        double betaRe,
        double betaIm,
        double[] target,
        int parts) {
      return multiply(
          plan,
          tile,
          left,
          leftParts,
          right,
          rightParts,
          new Complex(alphaRe, alphaIm),
          new Complex(betaRe, betaIm),
          target,
          parts);
    }
  }

  /** The kernel's function in single precision. */
  public static final class Floats {
    private Floats() {}

    public static boolean multipliedByBlas(
        int[] plan,
        int tile,
        float[] left,
        int leftParts,
        float[] right,
        int rightParts,
        float alphaRe,
        float alphaIm,
        float betaRe,
        float betaIm,
        float[] target,
        int parts) {
      return multiply(
          plan,
          tile,
          left,
          leftParts,
          right,
          rightParts,
          new Complex(alphaRe, alphaIm),
          new Complex(betaRe, betaIm),
          target,
          parts);
    }
  }

  private BlasTiles() {}

  private static boolean multiply(
      int[] plan,
      int tile,
      Object left,
      int leftParts,
      Object right,
      int rightParts,
      Complex alpha,
      Complex beta,
      Object target,
      int parts) {
    int rows = plan[tile + ROWS];
    int columns = plan[tile + COLUMNS];
    int depth = plan[tile + DEPTH];
    if ((long) rows * columns * depth < LEAST_WORK || !OpenBlas.canMultiply()) {
      return false;
    }
    int pitch = plan[tile + PITCH];
    Window a = new Window(left, leftParts, plan[tile + LEFT], pitch);
    Window b = new Window(right, rightParts, plan[tile + RIGHT], depth);
    Window c = new Window(target, parts, plan[tile + TARGET], pitch);
    Gemm.multiply(rows, columns, depth, alpha, a, b, beta, c);
    return true;
  }
}
