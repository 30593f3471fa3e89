package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.SolverException;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The connected parts of a scalar problem that nothing ties to a level: no fixed value, no mass and
 * no Robin term. On each, the matrix is singular.
 */
final class Floating {
  /** The largest net source that is taken for the error of sampling, as a share of all sources. */
  private static final double IMBALANCE = 0.01;

  /** The part of each row, by the first row in it. */
  private final int[] partOf;

  private final double[] volumes;

  /** By part: whether adding a constant to the unknown changes some equation. */
  private final BitSet seesLevel = new BitSet();

  /** By part: whether the sum of its equations depends on the unknown. */
  private final BitSet leaks = new BitSet();

  /** The rows beyond the volumes' are those of further unknowns. */
  Floating(SparseMatrix matrix, boolean isSymmetric, boolean[] fixed, double[] volumes) {
    this.volumes = volumes;
    this.partOf = parts(matrix);
    mark(matrix, fixed, seesLevel);
    if (isSymmetric) {
      leaks.or(seesLevel);
    } else {
      mark(matrix.transposed(), fixed, leaks);
    }
  }

  /** Whether the row is the first of a singular part. Its equation follows from the others'. */
  boolean isAnchor(int row) {
    return partOf[row] == row && !leaks.get(row) && row < volumes.length;
  }

  /** Whether some part is singular, and not along the constants. */
  boolean hasOtherNullVectors() {
    return seesLevel.stream().anyMatch(this::isAnchor);
  }

  /** 1 on the singular parts, and else 0. */
  double[] indicator() {
    return Vectors.of(partOf.length, i -> i < volumes.length && floats(i) ? 1 : 0);
  }

  /**
   * Removes the little that sampling leaves of the net source on each part that keeps its total.
   *
   * @param noise what rounding may have left in each row
   * @throws SolverException if that is more than a little
   */
  void balance(double[] right, double[] noise) {
    if (IntStream.range(0, volumes.length).noneMatch(this::isAnchor)) {
      return;
    }
    double[] net = sums(i -> right[i]);
    double[] gross = sums(i -> Math.abs(right[i]));
    double[] rounding = sums(i -> noise[i]);
    double[] volume = sums(i -> volumes[i]);
    for (int i = 0; i < volumes.length; i++) {
      int part = partOf[i];
      if (isAnchor(i) && Math.abs(net[i]) > IMBALANCE * gross[i] + rounding[i]) {
        throw new SolverException(
            String.format(
                Locale.ROOT,
                "The equation has no solution: on a piece of the mesh where nothing is fixed, sources"
                    + " and fluxes must add up to 0, but %.0f%% of them is left over. Fix some"
                    + " values, add a flux that depends on the unknown, or balance the sources.",
                100 * Math.abs(net[i]) / gross[i]));
      }
      right[i] -= leaks.get(part) ? 0 : volumes[i] * net[part] / volume[part];
    }
  }

  /** Adds the multiple of a null vector that gives a solution the mean 0 on each singular part. */
  void centre(double[] x, double[] nullVector) {
    double[] total = sums(i -> volumes[i] * x[i]);
    double[] unit = sums(i -> volumes[i] * nullVector[i]);
    for (int i = 0; i < x.length; i++) {
      x[i] -= unit[partOf[i]] == 0 ? 0 : nullVector[i] * total[partOf[i]] / unit[partOf[i]];
    }
  }

  boolean any() {
    return IntStream.range(0, volumes.length).anyMatch(this::floats);
  }

  private boolean floats(int row) {
    return !seesLevel.get(partOf[row]) || !leaks.get(partOf[row]);
  }

  private double[] sums(IntToDoubleFunction entries) {
    double[] sums = new double[partOf.length];
    for (int i = 0; i < volumes.length; i++) {
      sums[partOf[i]] += entries.applyAsDouble(i);
    }
    return sums;
  }

  /** Marks the parts that have a fixed row, or one that does not take constants to 0. */
  private void mark(SparseMatrix a, boolean[] fixed, BitSet parts) {
    for (int i = 0; i < a.rows; i++) {
      if (!parts.get(partOf[i])) {
        double sum = 0;
        double magnitude = 0;
        for (int k = a.starts[i]; k < a.starts[i + 1]; k++) {
          double value = a.indices[k] < volumes.length ? a.values[k] : 0;
          sum += value;
          magnitude += Math.abs(value);
        }
        parts.set(partOf[i], fixed[i] || !(Math.abs(sum) <= SparseMatrix.ROUNDING * magnitude));
      }
    }
  }

  /** Union and find, in which each row leads to an earlier one. */
  private static int[] parts(SparseMatrix a) {
    int[] parents = IntStream.range(0, a.rows).toArray();
    for (int i = 0; i < a.rows; i++) {
      int own = root(parents, i);
      for (int k = a.starts[i]; k < a.starts[i + 1]; k++) {
        int other = root(parents, a.indices[k]);
        parents[Math.max(own, other)] = Math.min(own, other);
        own = Math.min(own, other);
      }
    }
    for (int i = 0; i < a.rows; i++) {
      parents[i] = parents[parents[i]];
    }
    return parents;
  }

  private static int root(int[] parents, int row) {
    int at = row;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
