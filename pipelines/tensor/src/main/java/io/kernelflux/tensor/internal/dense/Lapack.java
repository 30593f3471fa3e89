package io.kernelflux.tensor.internal.dense;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgecon;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesvd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgetrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgetrs;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgecon;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgees;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgesdd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgesvd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgetrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgetrs;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zheevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zungqr;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas.LAPACK_WORK_MEMORY_ERROR;

import io.kernelflux.tensor.Complex;
import java.util.Arrays;

/**
 * LAPACK's factorizations of finite matrices, on the calling thread. None changes its operands.
 * {@link OpenBlas} must have loaded.
 *
 * <p>Each throws {@link BlockException} if it fails. Only {@link #svd} takes an empty matrix.
 */
public final class Lapack {
  /** The workspace of a divide-and-conquer method, about 5 n^2 numbers, is counted in an int. */
  private static final int MAX_ORDER = 20_000;

  private static final int ORDER = LAPACK_COL_MAJOR;
  private static final byte ALL = 'A';
  private static final byte THIN = 'S';
  private static final byte VECTORS = 'V';
  private static final byte UPPER = 'U';
  private static final byte NONE = 'N';
  private static final byte ONE_NORM = '1';

  /** Two factors, with the diagonal that stands between them if there is one. */
  public static final class Factors {
    public final DenseMatrix left;
    public final double[] values;
    public final DenseMatrix right;

    public Factors(DenseMatrix left, DenseMatrix right, double... values) {
      this.left = left;
      this.values = values;
      this.right = right;
    }
  }

  private Lapack() {}

  /**
   * U, the falling singular values, and V's adjoint.
   *
   * @param squareU whether U has the columns beyond the last value too
   */
  public static Factors svd(DenseMatrix matrix, boolean squareU) {
    int m = matrix.rows;
    int n = matrix.columns;
    int k = requireOrder(Math.min(m, n));
    boolean complex = matrix.complex;
    byte job = squareU && m > n ? ALL : THIN;
    DenseMatrix vh = new DenseMatrix(k, n, complex);
    if (k == 0) {
      return new Factors(
          squareU ? DenseMatrix.identity(m, complex) : new DenseMatrix(m, 0, complex), vh);
    }
    DenseMatrix u = new DenseMatrix(m, job == ALL ? m : k, complex);
    double[] s = new double[k];
    double[] a = matrix.copy().numbers;
    int info =
        complex
            ? LAPACKE_zgesdd(ORDER, job, m, n, a, m, s, u.numbers, m, vh.numbers, k)
            : LAPACKE_dgesdd(ORDER, job, m, n, a, m, s, u.numbers, m, vh.numbers, k);
    if (info > 0) {
      // Divide and conquer fails on rare matrices that the slower QR iteration takes.
      a = matrix.copy().numbers;
      double[] rest = new double[k];
      info =
          complex
              ? LAPACKE_zgesvd(ORDER, job, job, m, n, a, m, s, u.numbers, m, vh.numbers, k, rest)
              : LAPACKE_dgesvd(ORDER, job, job, m, n, a, m, s, u.numbers, m, vh.numbers, k, rest);
    }
    check(info);
    return new Factors(u, vh, s);
  }

  /** The thin Q and R. R's diagonal is real and not negative, which makes them unique. */
  public static Factors qr(DenseMatrix matrix) {
    int m = matrix.rows;
    int n = matrix.columns;
    int k = Math.min(m, n);
    boolean complex = matrix.complex;
    DenseMatrix packed = matrix.copy();
    double[] tau = new double[2 * k];
    check(
        complex
            ? LAPACKE_zgeqrf(ORDER, m, n, packed.numbers, m, tau)
            : LAPACKE_dgeqrf(ORDER, m, n, packed.numbers, m, tau));
    DenseMatrix q = packed.part(0, m, 0, k);
    check(
        complex
            ? LAPACKE_zungqr(ORDER, m, k, k, q.numbers, m, tau)
            : LAPACKE_dorgqr(ORDER, m, k, k, q.numbers, m, tau));
    return uniqueQr(q, packed);
  }

  /** Q and R, from any Q and a matrix whose upper triangle is its R, with a real diagonal. */
  static Factors uniqueQr(DenseMatrix q, DenseMatrix packed) {
    int k = q.columns;
    int n = packed.columns;
    double[] signs = new double[k];
    Arrays.setAll(signs, i -> packed.get(i, i).re() < 0 ? -1 : 1);
    DenseMatrix r = new DenseMatrix(k, n, q.complex);
    for (int column = 0; column < n; column++) {
      for (int row = 0; row < Math.min(column + 1, k); row++) {
        r.set(row, column, packed.get(row, column).times(signs[row]));
      }
    }
    return new Factors(q.timesColumns(i -> new Complex(signs[i], 0)), r);
  }

  /** V, the rising eigenvalues, and V's adjoint, from the upper half of a Hermitian matrix. */
  public static Factors eigh(DenseMatrix matrix) {
    int n = requireOrder(matrix.rows);
    DenseMatrix v = matrix.copy();
    double[] values = new double[n];
    check(
        v.complex
            ? LAPACKE_zheevd(ORDER, VECTORS, UPPER, n, v.numbers, n, values)
            : LAPACKE_dsyevd(ORDER, VECTORS, UPPER, n, v.numbers, n, values));
    return new Factors(v, v.adjoint(), values);
  }

  /**
   * The X for which {@code matrix * X = sides}.
   *
   * @param epsilon the matrix counts as singular if its condition number is above 1 / epsilon
   */
  public static DenseMatrix solve(DenseMatrix matrix, DenseMatrix sides, double epsilon) {
    int n = matrix.rows;
    boolean complex = matrix.complex || sides.complex;
    double[] lu = matrix.withComplex(complex).copy().numbers;
    int[] pivots = new int[n];
    int info =
        complex
            ? LAPACKE_zgetrf(ORDER, n, n, lu, n, pivots)
            : LAPACKE_dgetrf(ORDER, n, n, lu, n, pivots);
    if (info > 0) {
      throw new BlockException("is singular.");
    }
    check(info);
    double norm = Math.min(matrix.oneNorm(), Double.MAX_VALUE);
    double[] reciprocal = new double[1];
    // This estimate fails only where the condition number overflows, and leaves 0 or NaN then.
    int unused =
        complex
            ? LAPACKE_zgecon(ORDER, ONE_NORM, n, lu, n, norm, reciprocal)
            : LAPACKE_dgecon(ORDER, ONE_NORM, n, lu, n, norm, reciprocal);
    if (!(reciprocal[0] >= epsilon)) {
      throw new BlockException(
          "is singular within rounding: its condition number is about %.1e.", 1 / reciprocal[0]);
    }
    DenseMatrix x = sides.withComplex(complex).copy();
    check(
        complex
            ? LAPACKE_zgetrs(ORDER, NONE, n, x.columns, lu, n, pivots, x.numbers, n)
            : LAPACKE_dgetrs(ORDER, NONE, n, x.columns, lu, n, pivots, x.numbers, n));
    return x;
  }

  /** The unitary Z and the upper triangular T, both complex, of {@code matrix = Z T Z^H}. */
  static Factors schur(DenseMatrix matrix) {
    int n = matrix.rows;
    DenseMatrix t = matrix.withComplex(true).copy();
    DenseMatrix z = new DenseMatrix(n, n, true);
    double[] values = new double[2 * n];
    check(
        LAPACKE_zgees(
            ORDER, VECTORS, NONE, null, n, t.numbers, n, new int[1], values, z.numbers, n));
    return new Factors(z, t);
  }

  private static int requireOrder(int order) {
    if (order > MAX_ORDER) {
      throw new BlockException("has %,d values, but LAPACK finds at most %,d.", order, MAX_ORDER);
    }
    return order;
  }

  /** Throws unless this status of a routine is that of success. */
  static void check(int info) {
    if (info > 0) {
      throw BlockException.notConverged("LAPACK");
    } else if (info == LAPACK_WORK_MEMORY_ERROR) {
      throw new BlockException("is too large: there is no memory for LAPACK to work in.");
    } else if (info < 0) {
      // With finite input and right sizes, an argument can only be refused for an overflow.
      throw new BlockException("has numbers so large that LAPACK overflows. Scale it down.");
    }
  }
}
