package io.kernelflux.dec.internal.linear;

import java.util.Arrays;

/** Groups the rows of a positive matrix, so that each group is one row of a coarser matrix. */
final class Aggregates {
  static final int NONE = -1;

  /** A coupling is strong from this share of its row's strongest. */
  private static final double STRONG = 0.4;

  /** One between materials is below this, even if it is a row's strongest. */
  private static final double WEAKEST = 0.02;

  /** A row whose couplings are below this share of its diagonal needs only smoothing. */
  private static final double DOMINATED = 0.2;

  /** The aggregate of each row, or {@link #NONE}. */
  final int[] of;

  int count;

  private final SparseMatrix a;

  /** 1 over the root of the diagonal, by which couplings are compared. */
  private final double[] scales;

  Aggregates(SparseMatrix a, double[] diagonal, double[] magnitudes) {
    this.a = a;
    this.of = new int[a.rows];
    this.scales = Vectors.of(a.rows, i -> diagonal[i] > 0 ? 1 / Math.sqrt(diagonal[i]) : 0);
    Arrays.fill(of, NONE);
    for (int i = 0; i < a.rows; i++) {
      if (of[i] == NONE && magnitudes[i] > (1 + DOMINATED) * diagonal[i]) {
        gatherAround(i);
      }
    }
    int[] cores = of.clone();
    for (int i = 0; i < a.rows; i++) {
      if (of[i] == NONE && magnitudes[i] > (1 + DOMINATED) * diagonal[i]) {
        of[i] = closest(i, cores);
      }
    }
  }

  /** Makes an aggregate of a row and its strong neighbours, unless one of those is taken. */
  private void gatherAround(int i) {
    double strongest = 0;
    double strongestTaken = 0;
    for (int k = a.starts[i]; k < a.starts[i + 1]; k++) {
      double strength = strength(i, k);
      strongest = strength > strongest ? strength : strongest;
      if (strength > strongestTaken && of[a.indices[k]] != NONE) {
        strongestTaken = strength;
      }
    }
    double threshold = Math.max(STRONG * strongest, WEAKEST);
    if (strongest < threshold || strongestTaken >= threshold) {
      return;
    }
    of[i] = count;
    for (int k = a.starts[i]; k < a.starts[i + 1]; k++) {
      if (strength(i, k) >= threshold) {
        of[a.indices[k]] = count;
      }
    }
    count++;
  }

  private int closest(int i, int[] cores) {
    int closest = NONE;
    double strongest = 0;
    for (int k = a.starts[i]; k < a.starts[i + 1]; k++) {
      if (cores[a.indices[k]] != NONE && strength(i, k) > strongest) {
        strongest = strength(i, k);
        closest = cores[a.indices[k]];
      }
    }
    return closest;
  }

  /** It is negative on the diagonal. */
  private double strength(int i, int k) {
    return -a.values[k] * scales[i] * scales[a.indices[k]];
  }
}
