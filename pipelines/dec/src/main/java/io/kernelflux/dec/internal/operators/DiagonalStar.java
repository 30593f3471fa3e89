package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Slots;

/** On each k-simplex, its dual volume over its own, or the inverse of that. */
public record DiagonalStar(int k, DualKind dual, boolean inverse) implements Factor {
  @Override
  public Relation relation() {
    return Relation.identity(Space.simplices(k));
  }

  @Override
  public Rows rows(Domain domain) {
    double[] own = domain.complex().volumes(k);
    double[] duals = dualVolumes(domain);
    return new Rows.Diagonal(inverse ? g -> own[g] / duals[g] : g -> duals[g] / own[g]);
  }

  @Override
  public String label() {
    return inverse ? "star^-1" : "star";
  }

  @Override
  public void check(Domain domain) {
    if (!inverse || dual == DualKind.BARYCENTRIC) {
      return;
    }
    double[] duals = dualVolumes(domain);
    for (int g = 0; g < duals.length; g++) {
      if (duals[g] == 0) {
        throw new InvalidMeshException(
            "The star of a dual form divides by dual volumes, but that of "
                + domain.complex().describe(k, g)
                + " is 0, because circumcentres coincide there. Use the barycentric dual.",
            cellWith(domain.complex(), g),
            null);
      }
    }
  }

  private int cellWith(Complex complex, int simplex) {
    int coface = simplex;
    for (int j = k; j < complex.dimension(); j++) {
      Slots above = complex.cofacets(j);
      coface = Slots.tupleOf(above.slots()[above.starts()[coface]], j + 2);
    }
    return complex.given(complex.dimension(), coface);
  }

  private double[] dualVolumes(Domain domain) {
    return domain.complex().geometry(dual).dualVolumes(k);
  }
}
