package io.kernelflux.tensor.internal.dense;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_cgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_zgemm;

import io.kernelflux.tensor.Complex;
import org.bytedeco.javacpp.Pointer;

/** A matrix product by BLAS, on the calling thread. {@link OpenBlas} must have loaded. */
public final class Gemm {
  /** Products go piece by piece, which bounds a thread's native memory at 32 MiB. */
  private static final int SIDE = 1024;

  private static final int DEPTH = 512;

  private static final ThreadLocal<Gemm> OF_THREAD = ThreadLocal.withInitial(Gemm::new);

  private final Stage left = new Stage();
  private final Stage right = new Stage();
  private final Stage sums = new Stage();
  private final Stage alphaStage = new Stage();
  private final Stage betaStage = new Stage();

  private Gemm() {}

  /**
   * Sets {@code c = beta * c + alpha * a * b}, where a is m by k and b is k by n, and k is not 0.
   * All have one precision. If beta is 0, c is not read.
   */
  public static void multiply(
      int m, int n, int k, Complex alpha, Window a, Window b, Complex beta, Window c) {
    Gemm gemm = OF_THREAD.get();
    for (int column = 0; column < n; column += Math.min(SIDE, n - column)) {
      for (int row = 0; row < m; row += Math.min(SIDE, m - row)) {
        gemm.multiplyPiece(
            Math.min(SIDE, m - row),
            Math.min(SIDE, n - column),
            k,
            alpha,
            a.from(row, 0),
            b.from(0, column),
            beta,
            c.from(row, column));
      }
    }
  }

  private void multiplyPiece(
      int m, int n, int k, Complex alpha, Window a, Window b, Complex beta, Window c) {
    if (beta.re() == 0 && beta.im() == 0) {
      sums.reserve(c.parts * m * n);
    } else {
      sums.load(c, m, n, c.parts);
    }
    for (int done = 0; done < k; done += Math.min(DEPTH, k - done)) {
      int depth = Math.min(DEPTH, k - done);
      left.load(a.from(0, done), m, depth, c.parts);
      right.load(b.from(done, 0), depth, n, c.parts);
      multiplyStaged(m, n, depth, alpha, done == 0 ? beta : Complex.ONE, c);
    }
    sums.store(c, m, n);
  }

  private void multiplyStaged(int m, int n, int k, Complex alpha, Complex beta, Window like) {
    int order = CblasColMajor;
    int asIs = CblasNoTrans;
    boolean single = like.numbers instanceof float[];
    if (like.parts == 2) {
      Pointer x = alphaStage.load(alpha, single);
      Pointer y = betaStage.load(beta, single);
      if (single) {
        cblas_cgemm(
            order,
            asIs,
            asIs,
            m,
            n,
            k,
            x,
            left.floats(),
            m,
            right.floats(),
            k,
            y,
            sums.floats(),
            m);
      } else {
        cblas_zgemm(
            order,
            asIs,
            asIs,
            m,
            n,
            k,
            x,
            left.doubles(),
            m,
            right.doubles(),
            k,
            y,
            sums.doubles(),
            m);
      }
    } else if (single) {
      float x = (float) alpha.re();
      float y = (float) beta.re();
      cblas_sgemm(
          order, asIs, asIs, m, n, k, x, left.floats(), m, right.floats(), k, y, sums.floats(), m);
    } else {
      double x = alpha.re();
      double y = beta.re();
      cblas_dgemm(
          order,
          asIs,
          asIs,
          m,
          n,
          k,
          x,
          left.doubles(),
          m,
          right.doubles(),
          k,
          y,
          sums.doubles(),
          m);
    }
  }
}
