package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Conductances;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Whitney;
import java.util.stream.IntStream;

/** Whitney's star, with each cell's part of it multiplied by a coefficient. */
public final class CellStars {
  private CellStars() {}

  /** The star of k-forms, for coefficients on the host. */
  public static Rows star(Domain domain, int k, double[] coefficients) {
    return WhitneyStar.rows(domain, k, cell -> coefficients[cell]);
  }

  /** The product d' star d on primal 0-forms, for coefficients on the host. */
  public static Rows stiffness(Domain domain, double[] coefficients) {
    Complex complex = domain.complex();
    return Operators.stiffnessRows(complex, Operators.conductances(complex, c -> coefficients[c]));
  }

  /** From coefficients to the weight of each edge in that product. */
  public static Factor conductances(int n) {
    return new Operator(
        "conductances",
        cellsAt(1, n),
        n,
        domain -> {
          Slots cells = domain.complex().cellsAt(1);
          Conductances byCell = new Conductances(domain.complex());
          int edges = faces(1, n);
          return (sum, edge, scale) -> {
            for (int i = cells.starts()[edge]; i < cells.starts()[edge + 1]; i++) {
              int slot = cells.slots()[i];
              sum.add(slot / edges, scale * byCell.of(slot / edges)[slot % edges]);
            }
          };
        });
  }

  /** In each cell, its part of the star of a k-form at one of its faces. */
  public static Factor part(int k, int n, int face) {
    return new Operator(
        "star_part" + face,
        Relation.of(Hop.faces(n, k, n)),
        n,
        domain -> {
          Whitney forms = new Whitney(domain.complex(), k);
          return (sum, cell, scale) -> {
            forms.moveTo(cell);
            for (int other = 0; other < forms.faces(); other++) {
              sum.add(forms.simplex(other), scale * forms.product(face, other));
            }
          };
        });
  }

  /** At each k-simplex, the sum over the cells of which it is that face. */
  public static Factor sumOfParts(int k, int n, int face) {
    return new Operator(
        "sum_parts" + face,
        cellsAt(k, n),
        n,
        domain -> {
          Slots cells = domain.complex().cellsAt(k);
          int faces = faces(k, n);
          return (sum, simplex, scale) -> {
            for (int i = cells.starts()[simplex]; i < cells.starts()[simplex + 1]; i++) {
              sum.add(cells.slots()[i] / faces, cells.slots()[i] % faces == face ? scale : 0);
            }
          };
        });
  }

  /** From coefficients to their mean over the dual of each k-simplex. */
  public static Factor dualMean(int k, int n, DualKind dual) {
    return new Operator(
        "dual_mean",
        cellsAt(k, n),
        dual,
        domain -> {
          Slots cells = domain.complex().cellsAt(k);
          Geometry geometry = domain.complex().geometry(dual);
          double[] parts = geometry.dualVolumesByCell(k);
          double[] wholes = geometry.dualVolumes(k);
          int faces = faces(k, n);
          return (sum, simplex, scale) -> {
            int count = cells.starts()[simplex + 1] - cells.starts()[simplex];
            for (int i = cells.starts()[simplex]; i < cells.starts()[simplex + 1]; i++) {
              int slot = cells.slots()[i];
              double share = wholes[simplex] == 0 ? 1.0 / count : parts[slot] / wholes[simplex];
              sum.add(slot / faces, scale * share);
            }
          };
        });
  }

  /** How many k-faces a cell has. */
  public static int faces(int k, int n) {
    return Hop.faces(n, k, n).width();
  }

  private static Relation cellsAt(int k, int n) {
    return Relation.of(IntStream.range(k, n).mapToObj(Hop::cofaces).toArray(Hop[]::new));
  }
}
