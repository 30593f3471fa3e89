package io.kernelflux.dec.internal.linear;

import java.util.Arrays;

/**
 * The eigenvalues and eigenvectors of a small, dense, symmetric matrix, in no order. Householder's
 * reflections make it tridiagonal, and implicit QR steps with Wilkinson's shift diagonal.
 */
public final class SymmetricEigen {
  private final int n;
  private final double[] diagonal;

  /** Entry k couples k and k + 1. */
  private final double[] coupling;

  /** By rows. */
  private final double[][] vectors;

  /** Overwrites the matrix, whose entries must be finite. */
  public SymmetricEigen(double[][] matrix) {
    n = matrix.length;
    diagonal = new double[n];
    coupling = new double[n];
    vectors = new double[n][n];
    for (int k = 0; k < n; k++) {
      vectors[k][k] = 1;
    }
    for (int k = 0; k < n; k++) {
      diagonal[k] = matrix[k][k];
      reflect(matrix, k);
    }
    for (int last = n - 1; last > 0; ) {
      int first = last;
      while (first > 0 && isCoupled(first - 1)) {
        first--;
      }
      if (first == last) {
        last--;
      } else {
        chase(first, last);
      }
    }
  }

  public double value(int index) {
    return diagonal[index];
  }

  /** It has length 1. */
  public double[] vector(int index) {
    return vectors[index];
  }

  /** Clears row k beyond its coupling, by a reflection I - v v' of the later rows and columns. */
  private void reflect(double[][] a, int k) {
    double[] v = Vectors.of(n, i -> i > k ? a[k][i] : 0);
    double length = Vectors.norm(v);
    if (length == 0) {
      return;
    }
    coupling[k] = -Math.copySign(length, v[k + 1]);
    v[k + 1] -= coupling[k];
    double scale = Math.sqrt(2) / Vectors.norm(v);
    Arrays.setAll(v, i -> scale * v[i]);
    double[] product = new double[n];
    double[] mixture = new double[n];
    for (int i = k + 1; i < n; i++) {
      add(product, v[i], a[i]);
      add(mixture, v[i], vectors[i]);
    }
    add(product, -Vectors.dot(v, product) / 2, v);
    for (int i = k + 1; i < n; i++) {
      add(a[i], -v[i], product);
      add(a[i], -product[i], v);
      add(vectors[i], -v[i], mixture);
    }
  }

  private boolean isCoupled(int k) {
    return Math.abs(coupling[k]) > 0x1p-52 * (Math.abs(diagonal[k]) + Math.abs(diagonal[k + 1]));
  }

  /** One QR step on a coupled block: rotations chase a bulge from its first row to its last. */
  private void chase(int first, int last) {
    double gap = (diagonal[last - 1] - diagonal[last]) / (2 * coupling[last - 1]);
    double shift =
        diagonal[last] - coupling[last - 1] / (gap + Math.copySign(Math.hypot(gap, 1), gap));
    double x = diagonal[first] - shift;
    double bulge = coupling[first];
    for (int k = first; k < last && bulge != 0; k++) {
      double length = Math.hypot(x, bulge);
      double cos = x / length;
      double sin = bulge / length;
      if (k > first) {
        coupling[k - 1] = length;
      }
      double turned = sin * (diagonal[k + 1] - diagonal[k]) + 2 * cos * coupling[k];
      diagonal[k] += sin * turned;
      diagonal[k + 1] -= sin * turned;
      coupling[k] = cos * turned - coupling[k];
      x = coupling[k];
      if (k + 1 < last) {
        bulge = sin * coupling[k + 1];
        coupling[k + 1] *= cos;
      }
      rotate(vectors[k], vectors[k + 1], cos, sin);
    }
  }

  private static void rotate(double[] x, double[] y, double cos, double sin) {
    for (int i = 0; i < x.length; i++) {
      double old = x[i];
      x[i] = cos * old + sin * y[i];
      y[i] = cos * y[i] - sin * old;
    }
  }

  private static void add(double[] sum, double factor, double[] x) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * x[i];
    }
  }
}
