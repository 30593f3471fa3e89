package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Whitney;
import java.util.function.IntToDoubleFunction;

/**
 * The star of primal k-forms, for 0 < k < n: the matrix of inner products of their Whitney forms.
 * It is symmetric and positive definite.
 */
public record WhitneyStar(int k, int meshDimension) implements Factor {
  @Override
  public Relation relation() {
    Hop faces = Hop.faces(meshDimension, k, meshDimension);
    return k == meshDimension - 1
        ? Relation.of(Hop.cofaces(k), faces)
        : Relation.of(Hop.cofaces(1), Hop.cofaces(2), faces);
  }

  @Override
  public Rows rows(Domain domain) {
    return rows(domain, k, cell -> 1);
  }

  /** With each cell's part multiplied by a coefficient. */
  static Rows rows(Domain domain, int k, IntToDoubleFunction coefficients) {
    Slots cells = domain.complex().cellsAt(k);
    Whitney forms = new Whitney(domain.complex(), k);
    return (sum, simplex, scale) -> {
      for (int i = cells.starts()[simplex]; i < cells.starts()[simplex + 1]; i++) {
        int cell = cells.slots()[i] / forms.faces();
        double weight = scale * coefficients.applyAsDouble(cell);
        forms.moveTo(cell);
        int own = cells.slots()[i] % forms.faces();
        for (int face = 0; face < forms.faces(); face++) {
          sum.add(forms.simplex(face), weight * forms.product(own, face));
        }
      }
    };
  }

  @Override
  public String label() {
    return "star";
  }
}
