package io.kernelflux.dec.internal.linear;

import static io.kernelflux.ConstantArray.withoutCopy;
import static io.kernelflux.ElementType.DOUBLE;

import io.kernelflux.ConstantArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Algebraic multigrid by smoothed aggregation, for a symmetric matrix that is positive semidefinite
 * and does little to a constant. Immutable.
 *
 * <p>Smoothing divides each row's residual by the sum of the row's magnitudes. Unlike the diagonal,
 * that never overshoots, so a cycle is positive definite on any mesh.
 *
 * @param levels from the finest down to one whose rows are no longer coupled
 */
public record Multigrid(List<Level> levels) {
  /** Weights of an interpolation below this share of their row's largest are dropped. */
  private static final double TRUNCATION = 0.1;

  /** Of the step that smooths an interpolation. The scaled matrix's eigenvalues are at most 1. */
  private static final double DAMPING = 1.5;

  /**
   * One matrix of the hierarchy.
   *
   * @param scaling 1 over the sum of each row's magnitudes, or 0 for a row that is left out
   */
  public record Level(
      SparseTable matrix, ConstantArray<double[]> scaling, Optional<Transfer> toCoarser) {}

  /** The interpolation from the next coarser level, and its transpose. */
  public record Transfer(SparseTable up, SparseTable down) {}

  /** The table is that of the matrix, which a solver may share. */
  static Multigrid of(SparseMatrix matrix, SparseTable table) {
    List<Level> levels = new ArrayList<>();
    SparseMatrix a = matrix;
    double[] noise = new double[a.rows];
    while (true) {
      double[] magnitudes = a.magnitudes();
      double[] scaling = scaling(magnitudes, noise);
      Aggregates aggregates = new Aggregates(a, a.diagonal(), magnitudes);
      SparseTable own = levels.isEmpty() ? table : new SparseTable(a);
      if (aggregates.count == 0) {
        levels.add(new Level(own, withoutCopy(DOUBLE, scaling), Optional.empty()));
        return new Multigrid(List.copyOf(levels));
      }
      SparseMatrix up = interpolation(a, aggregates, scaling);
      SparseMatrix down = up.transposed();
      Transfer transfer = new Transfer(new SparseTable(up), new SparseTable(down));
      levels.add(new Level(own, withoutCopy(DOUBLE, scaling), Optional.of(transfer)));
      noise = down.times(Vectors.plus(noise, 0x1p-52, magnitudes));
      a = down.times(a, up);
    }
  }

  /** A singular matrix ends in a row that is all rounding, which must not be divided by. */
  private static double[] scaling(double[] magnitudes, double[] noise) {
    double[] scaling = new double[magnitudes.length];
    for (int i = 0; i < scaling.length; i++) {
      scaling[i] = magnitudes[i] > Math.abs(noise[i]) ? 1 / magnitudes[i] : 0;
    }
    return scaling;
  }

  /** Each aggregate's indicator, after one step of smoothing. */
  private static SparseMatrix interpolation(
      SparseMatrix a, Aggregates aggregates, double[] scaling) {
    int[] of = aggregates.of;
    RowBuilder up = new RowBuilder(a.rows, aggregates.count);
    for (int i = 0; i < a.rows; i++) {
      double factor = -DAMPING * scaling[i];
      for (int k = a.starts[i]; k < a.starts[i + 1]; k++) {
        int j = a.indices[k];
        if (of[j] != Aggregates.NONE) {
          up.add(of[j], factor * a.values[k] + (j == i ? 1 : 0));
        }
      }
      up.endRowAbove(TRUNCATION);
    }
    return up.build();
  }
}
