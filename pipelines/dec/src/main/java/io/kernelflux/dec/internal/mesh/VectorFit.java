package io.kernelflux.dec.internal.mesh;

import java.util.Arrays;

/**
 * Finds in each cell the constant vector whose circulations, or fluxes, are nearest to a form's
 * values on the cell's edges or faces, by least squares.
 */
final class VectorFit {
  private static final Vec ZERO = new Vec(0, 0, 0);

  private final Geometry geometry;
  private final Complex complex;
  private final int carrier;
  private final boolean primal;

  /** The normal equations of the cell in hand: three rows, and the right-hand side. */
  private final Vec[] rows = new Vec[3];

  private Vec target = ZERO;

  VectorFit(Geometry geometry, int carrier, boolean primal) {
    this.geometry = geometry;
    this.complex = geometry.complex();
    this.carrier = carrier;
    this.primal = primal;
  }

  double[] of(double[] values) {
    int n = complex.dimension();
    int cells = complex.count(n);
    int[] parts = carrier == n - 1 ? complex.facets(n) : complex.tetrahedronEdges();
    int width = parts.length / cells;
    double[] vectors = new double[3 * cells];
    for (int cell = 0; cell < cells; cell++) {
      Arrays.fill(rows, ZERO);
      target = ZERO;
      for (int slot = width * cell; slot < width * (cell + 1); slot++) {
        addPart(cell, slot, parts[slot], values[parts[slot]]);
      }
      if (n == 2) {
        require(Vec.at(complex.normals(), cell).times(Math.sqrt(complex.volumes(2)[cell])), 0);
      }
      solve().store(vectors, cell);
    }
    return vectors;
  }

  private void addPart(int cell, int slot, int part, double value) {
    if (primal) {
      require(extent(part), value);
      return;
    }
    double dualVolume = geometry.dualVolumes(carrier)[part];
    if (dualVolume == 0) {
      return;
    }
    if (complex.dimension() == 2) {
      Vec half = Vec.at(geometry.centres(2), cell).minus(Vec.at(geometry.centres(1), part));
      require(half.times(complex.incidence(2, slot)), value * half.length() / dualVolume);
    } else {
      // As the diagonal star does, this takes the dual cell to be perpendicular.
      require(extent(part).unit().times(dualVolume), value);
    }
  }

  /** Returns an edge's vector, or a triangle's normal times its area. */
  private Vec extent(int part) {
    return carrier == 1
        ? Vec.at(complex.edgeVectors(), part)
        : Vec.at(complex.normals(), part).times(complex.volumes(2)[part]);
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
        ? ZERO
        : first
            .times(target.x())
            .plus(rows[2].cross(rows[0]).times(target.y()))
            .plus(rows[0].cross(rows[1]).times(target.z()))
            .times(1 / determinant);
  }
}
