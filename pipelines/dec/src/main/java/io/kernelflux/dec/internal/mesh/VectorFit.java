package io.kernelflux.dec.internal.mesh;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Finds in each cell the constant vector whose circulations, or fluxes, are nearest to a form's
 * values on the cell's edges or faces, by least squares.
 */
final class VectorFit {

  private final Geometry geometry;
  private final Complex complex;
  private final int carrier;
  private final boolean primal;

  /** The normal equations of the cell in hand: three rows, and the right-hand side. */
  private final Vec[] rows = new Vec[3];

  private Vec target = Vec.ZERO;

  VectorFit(Geometry geometry, int carrier, boolean primal) {
    this.geometry = geometry;
    this.complex = geometry.complex();
    this.carrier = carrier;
    this.primal = primal;
  }

  double[] of(double[] values) {
    int n = complex.dimension();
    int cells = complex.count(n);
    int[] parts = complex.faces(carrier);
    IntFunction<Vec> extents = extents(parts);
    int width = parts.length / cells;
    double[] vectors = new double[3 * cells];
    for (int cell = 0; cell < cells; cell++) {
      Arrays.fill(rows, Vec.ZERO);
      target = Vec.ZERO;
      for (int slot = width * cell; slot < width * (cell + 1); slot++) {
        require(extents.apply(slot), values[parts[slot]]);
      }
      if (n == 2) {
        require(Vec.at(complex.normals(), cell).times(Math.sqrt(complex.volumes(2)[cell])), 0);
      }
      solve().store(vectors, cell);
    }
    return vectors;
  }

  /** For each slot, the vector whose dot product with a constant field is the form's value. */
  private IntFunction<Vec> extents(int[] parts) {
    if (primal) {
      return slot -> complex.extent(carrier, parts[slot]);
    }
    if (complex.dimension() == 2) {
      return geometry::wholeDual;
    }
    if (geometry.kind() != DualKind.BARYCENTRIC) {
      double[] sizes = geometry.dualVolumes(carrier);
      return slot -> complex.extent(carrier, parts[slot]).unit().times(sizes[parts[slot]]);
    }
    // The integral of a simplex's Whitney form is the extent of its barycentric dual.
    double[] duals = new double[3 * complex.count(carrier)];
    Whitney forms = new Whitney(complex, carrier);
    for (int cell = 0; cell < complex.count(3); cell++) {
      forms.moveTo(cell);
      for (int face = 0; face < forms.faces(); face++) {
        int part = forms.simplex(face);
        Vec.at(duals, part).plus(forms.integral(face)).store(duals, part);
      }
    }
    return slot -> Vec.at(duals, parts[slot]);
  }

  /** Asks that the vector's dot product with {@code along} be {@code value}. */
  private void require(Vec along, double value) {
    rows[0] = rows[0].plus(along.times(along.x()));
    rows[1] = rows[1].plus(along.times(along.y()));
    rows[2] = rows[2].plus(along.times(along.z()));
    target = target.plus(along.times(value));
  }

  private Vec solve() {
    Vec first = rows[1].cross(rows[2]);
    double determinant = rows[0].dot(first);
    return determinant == 0
        ? Vec.ZERO
        : first
            .times(target.x())
            .plus(rows[2].cross(rows[0]).times(target.y()))
            .plus(rows[0].cross(rows[1]).times(target.z()))
            .times(1 / determinant);
  }
}
