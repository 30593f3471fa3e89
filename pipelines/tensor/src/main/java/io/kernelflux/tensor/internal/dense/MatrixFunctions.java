package io.kernelflux.tensor.internal.dense;

import io.kernelflux.tensor.Complex;

/** Functions of a square matrix that is not empty. They throw as {@link Lapack} does. */
public final class MatrixFunctions {
  private static final int PADE_DEGREE = 13;

  /**
   * Up to this norm, the Padé approximant is the exponential to double precision (Higham, 2005).
   */
  private static final double PADE_REACH = 5.37;

  private MatrixFunctions() {}

  /** The exponential of {@code factor * matrix}, by scaling and squaring. */
  public static DenseMatrix exp(DenseMatrix matrix, Complex factor) {
    double excess = matrix.oneNorm() * factor.abs() / PADE_REACH;
    if (!Double.isFinite(excess)) {
      throw new BlockException("overflows when it is multiplied by the factor.");
    }
    int squarings = Math.max(0, Math.getExponent(excess) + 1);
    DenseMatrix result =
        pade(matrix.timesColumns(any -> factor.times(Math.scalb(1.0, -squarings))));
    for (int i = 0; i < squarings; i++) {
      result = result.times(result);
    }
    return result;
  }

  /**
   * The principal square root of a Hermitian matrix.
   *
   * @param noise an eigenvalue that is negative by no more counts as 0
   */
  public static DenseMatrix hermitianSqrt(DenseMatrix matrix, double noise) {
    Lapack.Factors eigen = Lapack.eigh(matrix);
    return eigen
        .left
        .timesColumns(i -> root(new Complex(eigen.values[i], 0), noise, matrix))
        .times(eigen.right);
  }

  /** Like {@link #hermitianSqrt} for any matrix, by Björck and Hammarling's recurrence. */
  public static DenseMatrix sqrt(DenseMatrix matrix, double noise) {
    Lapack.Factors schur = Lapack.schur(matrix);
    DenseMatrix root = schur.right;
    for (int j = 0; j < matrix.rows; j++) {
      root.set(j, j, root(root.get(j, j), noise, matrix));
      for (int i = j - 1; i >= 0; i--) {
        Complex element = quotient(root.get(i, j), root.get(i, i).plus(root.get(j, j)), noise);
        root.set(i, j, element);
        Complex negated = element.times(-1);
        for (int above = 0; above < i; above++) {
          root.set(above, j, root.get(above, j).plus(root.get(above, i).times(negated)));
        }
      }
    }
    return schur.left.times(root).times(schur.left.adjoint()).withComplex(matrix.complex);
  }

  /** The approximant is (even + odd) / (even - odd), for the two halves of one polynomial. */
  private static DenseMatrix pade(DenseMatrix x) {
    DenseMatrix square = x.times(x);
    DenseMatrix power = DenseMatrix.identity(x.rows, x.complex);
    DenseMatrix even = new DenseMatrix(x.rows, x.rows, x.complex);
    DenseMatrix oddOverX = even;
    double coefficient = 1;
    for (int k = 0; k < PADE_DEGREE; k += 2) {
      power = k == 0 ? power : power.times(square);
      even = even.plus(coefficient, power);
      coefficient *= padeRatio(k);
      oddOverX = oddOverX.plus(coefficient, power);
      coefficient *= padeRatio(k + 1);
    }
    DenseMatrix odd = x.times(oddOverX);
    return Lapack.solve(even.plus(-1, odd), even.plus(1, odd), 0);
  }

  /** The coefficient of the power k + 1, over that of the power k. */
  private static double padeRatio(int k) {
    return (PADE_DEGREE - k) / ((2.0 * PADE_DEGREE - k) * (k + 1));
  }

  /** The principal root of an eigenvalue. Rounding does not move one across the negative axis. */
  private static Complex root(Complex value, double noise, DenseMatrix matrix) {
    if (value.re() > 0 || Math.abs(value.im()) > noise) {
      return Complex.phase(Math.atan2(value.im(), value.re()) / 2).times(Math.sqrt(value.abs()));
    } else if (value.re() >= -noise) {
      return Complex.ZERO;
    } else if (matrix.complex) {
      return new Complex(0, Math.sqrt(-value.re()));
    }
    throw new BlockException(
        "has the eigenvalue %s, so its square root is not real. Make the tensor complex.",
        value.re());
  }

  private static Complex quotient(Complex above, Complex below, double noise) {
    double size = below.abs();
    if (size > 0) {
      return above.times(1 / size).times(below.conjugate().times(1 / size));
    } else if (above.abs() <= noise) {
      return Complex.ZERO;
    }
    throw new BlockException(
        "has no principal square root: its eigenvalue 0 lacks an eigenvector.");
  }
}
