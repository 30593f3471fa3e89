package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Whitney;

/**
 * Vectors at the vertices of a surface or a solid, from a primal 1-form: the mean over the vertex's
 * dual cell of what its edges in each cell give. It is exact for constant fields.
 */
public record Sharp(DualKind dual) implements Factor {
  @Override
  public Relation relation() {
    return Relation.of(new Hop.Carrier(0), new Hop.Cofaces(0));
  }

  @Override
  public Rows rows(Domain domain) {
    Complex complex = domain.complex();
    int n = complex.dimension();
    Geometry geometry = complex.geometry(dual);
    Slots corners = complex.corners(n);
    Whitney forms = new Whitney(complex, 1);
    return (sum, component, scale) -> {
      int vertex = component / 3;
      for (int i = corners.starts()[vertex]; i < corners.starts()[vertex + 1]; i++) {
        int slot = corners.slots()[i];
        int cell = slot / (n + 1);
        double volume = geometry.cornerWeight(n, slot) * complex.volumes(n)[cell];
        double weight = scale * volume / geometry.dualVolumes(0)[vertex];
        forms.moveTo(cell);
        for (int edge = 0; edge < forms.faces(); edge++) {
          double value = forms.atCorner(edge, slot % (n + 1)).along(component % 3);
          if (value != 0) {
            sum.add(forms.simplex(edge), weight * value);
          }
        }
      }
    };
  }

  @Override
  public void check(Domain domain) {
    new DiagonalStar(0, dual, true).check(domain);
  }

  @Override
  public String label() {
    return "sharp";
  }
}
