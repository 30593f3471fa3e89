package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Whitney;

/**
 * The product d' star d on primal 0-forms, with the {@link WhitneyStar}. It comes to one weight for
 * each edge, which is several times quicker to work out than the product.
 */
public record Stiffness(int meshDimension) implements Factor {
  @Override
  public Relation relation() {
    return Relation.of(new Hop.Cofaces(0), Hop.Faces.of(1, 0, meshDimension));
  }

  @Override
  public Rows rows(Domain domain) {
    double[] conductances = domain.conductances();
    Slots edges = domain.complex().cofacets(0);
    int[] ends = domain.complex().facets(1);
    return (sum, vertex, scale) -> {
      for (int i = edges.starts()[vertex]; i < edges.starts()[vertex + 1]; i++) {
        int slot = edges.slots()[i];
        double weight = scale * conductances[slot / 2];
        sum.add(vertex, weight);
        sum.add(ends[slot ^ 1], -weight);
      }
    };
  }

  @Override
  public String label() {
    return "d' star d";
  }

  static double[] conductances(Complex complex) {
    double[] conductances = new double[complex.count(1)];
    Whitney forms = new Whitney(complex, 1);
    for (int cell = 0; cell < complex.count(complex.dimension()); cell++) {
      forms.moveTo(cell);
      for (int edge = 0; edge < forms.faces(); edge++) {
        conductances[forms.simplex(edge)] += forms.conductance(edge);
      }
    }
    return conductances;
  }
}
