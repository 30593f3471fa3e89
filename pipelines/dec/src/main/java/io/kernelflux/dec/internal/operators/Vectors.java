package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.dec.internal.mesh.Whitney;
import java.util.Arrays;

/** The operators that make vector fields, or read them. */
public final class Vectors {
  private static final int EDGES_OF_A_TETRAHEDRON = 6;

  private Vectors() {}

  /** Adds up x, y and z of the vector on each k-simplex. */
  public static Factor componentSum(int k) {
    Relation components = Relation.of(Hop.components(k));
    return new Operator("component_sum", components, Operator.SOLE, components::rows);
  }

  /** A primal 1-form, from vectors at the vertices. */
  public static Factor flat(int n) {
    Relation ends = Relation.of(Hop.faces(1, 0, n), Hop.components(0));
    return new Operator("flat", ends, n, domain -> flatRows(domain.complex()));
  }

  /** A solid's primal 1-form, from the mean by volume of the vectors in the cells at each edge. */
  public static Factor flatOfCells() {
    Relation cells = Relation.of(Hop.cofaces(1), Hop.cofaces(2), Hop.components(3));
    return new Operator(
        "flat_dual", cells, Operator.SOLE, domain -> flatOfCellsRows(domain.complex()));
  }

  /**
   * Vectors at the vertices, from a primal k-form with 0 < k < n: the mean over the vertex's dual
   * cell of what the Whitney forms give there. It is exact for constant fields.
   */
  public static Factor sharp(int k, DualKind dual) {
    Relation edges = Relation.of(Hop.carrier(0), Hop.cofaces(0));
    Relation faces = k == 1 ? edges : edges.then(Relation.of(Hop.cofaces(1)));
    Factor byDualVolumes = new DiagonalStar(0, dual, true);
    return new Operator(
        "sharp", faces, dual, domain -> sharpRows(domain.complex(), k, dual), byDualVolumes::check);
  }

  /** The mean of those Whitney forms in each cell. */
  public static Factor sharpInCells(int k, int n) {
    Relation faces = Relation.of(Hop.carrier(n), Hop.faces(n, k, n));
    return new Operator("sharp_cell", faces, n, domain -> sharpInCellsRows(domain.complex(), k));
  }

  /**
   * Negates the values or vectors in a solid's cells if those are oriented by the left hand. A
   * 3-form and a dual 1-form follow the cells' orientation, but a cross product does not.
   */
  public static Factor handedness(Space ofCells) {
    int width = ofCells.kind() == Space.Kind.VECTORS ? 3 : 1;
    return Operator.diagonal(
        "handedness", ofCells, Operator.SOLE, domain -> i -> handOf(domain.complex(), i / width));
  }

  private static Rows flatRows(Complex complex) {
    double[] vectors = complex.edgeVectors();
    int[] ends = complex.vertices(1);
    return (sum, edge, scale) -> {
      Vec half = Vec.at(vectors, edge).times(scale / 2);
      sum.add(ends[2 * edge], half);
      sum.add(ends[2 * edge + 1], half);
    };
  }

  private static Rows flatOfCellsRows(Complex complex) {
    Slots cells = complex.cellsAt(1);
    double[] volumes = complex.volumes(3);
    return (sum, edge, scale) -> {
      int[] around =
          Arrays.stream(cells.slots(), cells.starts()[edge], cells.starts()[edge + 1])
              .map(slot -> slot / EDGES_OF_A_TETRAHEDRON)
              .toArray();
      double total = Arrays.stream(around).mapToDouble(cell -> volumes[cell]).sum();
      for (int cell : around) {
        sum.add(cell, complex.extent(1, edge).times(scale * volumes[cell] / total));
      }
    };
  }

  private static Rows sharpRows(Complex complex, int k, DualKind dual) {
    int n = complex.dimension();
    Geometry geometry = complex.geometry(dual);
    Slots corners = complex.corners(n);
    Whitney forms = new Whitney(complex, k);
    return (sum, component, scale) -> {
      int vertex = component / 3;
      for (int i = corners.starts()[vertex]; i < corners.starts()[vertex + 1]; i++) {
        int slot = corners.slots()[i];
        int cell = slot / (n + 1);
        double volume = geometry.cornerWeight(n, slot) * complex.volumes(n)[cell];
        double weight = scale * volume / geometry.dualVolumes(0)[vertex];
        forms.moveTo(cell);
        for (int face = 0; face < forms.faces(); face++) {
          double value = forms.atCorner(face, slot % (n + 1)).along(component % 3);
          if (value != 0) {
            sum.add(forms.simplex(face), weight * value);
          }
        }
      }
    };
  }

  private static Rows sharpInCellsRows(Complex complex, int k) {
    double[] volumes = complex.volumes(complex.dimension());
    Whitney forms = new Whitney(complex, k);
    return (sum, component, scale) -> {
      int cell = component / 3;
      forms.moveTo(cell);
      for (int face = 0; face < forms.faces(); face++) {
        double mean = forms.integral(face).along(component % 3) / volumes[cell];
        sum.add(forms.simplex(face), scale * mean);
      }
    };
  }

  private static double handOf(Complex complex, int cell) {
    Vec[] corners = new Vec[4];
    Arrays.setAll(corners, i -> Vec.at(complex.points(), complex.orientedVertex(cell, i)));
    Vec base = corners[1].minus(corners[0]).cross(corners[2].minus(corners[0]));
    return Math.signum(base.dot(corners[3].minus(corners[0])));
  }
}
