package io.kernelflux.tensor.internal.recoupling;

import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.symmetry.AbelianGroup;
import io.kernelflux.tensor.internal.symmetry.Product;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Relates the groups of two layouts along a route. A product's matrix is the Kronecker product of
 * its factors' matrices. Thread-safe.
 */
public final class Recoupler {
  /** A group's pairs, in the order of the matrix's columns and of its rows. */
  public record Recoupled(List<Pair> sources, List<Pair> targets, Matrix matrix) {}

  private final List<FactorRecoupler> factors = new ArrayList<>();
  private final Allowance allowance;

  public Recoupler(Product symmetry, Route route, Recouplings shared, Allowance allowance) {
    this.allowance = allowance;
    for (int f = 0; f < symmetry.factors().size(); f++) {
      FusionRules rules = symmetry.factors().get(f);
      if (!(rules instanceof AbelianGroup)) {
        factors.add(new FactorRecoupler(rules, f, route, shared, allowance));
      }
    }
  }

  public Recoupled recouple(List<Pair> sources, List<Pair> targets) {
    int[] columns = new int[sources.size()];
    int[] rows = new int[targets.size()];
    Matrix matrix = Matrix.ONE;
    for (FactorRecoupler factor : factors) {
      Recoupling own = factor.recouple(sources);
      if (own.matrix().rows() > 1) {
        for (int i = 0; i < columns.length; i++) {
          columns[i] += matrix.rows() * own.column(factor.path(sources.get(i)));
          rows[i] += matrix.rows() * own.row(factor.path(targets.get(i)));
        }
      }
      double more = (double) matrix.terms() * (own.matrix().terms() - 1);
      allowance.take(more, Matrix.BYTES_PER_TERM, "their recoupling matrices");
      matrix = matrix.times(own.matrix());
    }
    return new Recoupled(placed(sources, columns), placed(targets, rows), matrix);
  }

  private static List<Pair> placed(List<Pair> pairs, int[] places) {
    Pair[] placed = new Pair[places.length];
    for (int i = 0; i < places.length; i++) {
      placed[places[i]] = pairs.get(i);
    }
    return Arrays.asList(placed);
  }
}
