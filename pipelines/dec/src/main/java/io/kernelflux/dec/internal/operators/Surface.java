package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Vec;

/**
 * The dual edges of a triangle mesh. A <em>side</em> is an edge within one triangle: {@code 3t + i}
 * lies opposite corner i of triangle t.
 */
final class Surface {
  final Complex complex;
  private final int[] edges;
  private final int[] starts;
  private final int[] sides;
  final Geometry geometry;

  /** What an edge's row gets from one of its one or two sides. */
  interface SideTerm {
    void addTo(SparseRow sum, int side, double scale);
  }

  Surface(Domain domain, DualKind dual) {
    complex = domain.complex();
    edges = complex.facets(2);
    starts = complex.cofacets(1).starts();
    sides = complex.cofacets(1).slots();
    geometry = complex.geometry(dual == DualKind.SIGNED ? DualKind.UNSIGNED : dual);
  }

  /** A row for each edge, as the sum over its sides. */
  Rows overSides(SideTerm term) {
    return (sum, edge, scale) -> {
      for (int i = starts[edge]; i < starts[edge + 1]; i++) {
        term.addTo(sum, sides[i], scale);
      }
    };
  }

  /** The side or corner that comes so many places later in the same triangle. */
  static int turned(int side, int places) {
    return side - side % 3 + (side + places) % 3;
  }

  int edge(int side) {
    return edges[side];
  }

  /** The oriented part of the edge's dual that lies in this triangle. */
  Vec halfDual(int side) {
    return geometry.halfDual(side);
  }

  /** That part's share of the dual edge's length. Parts of no length share equally. */
  double share(int side) {
    int edge = edges[side];
    int parts = starts[edge + 1] - starts[edge];
    double whole = geometry.dualVolumes(1)[edge];
    return parts == 1 || whole == 0 ? 1.0 / parts : halfDual(side).length() / whole;
  }
}
