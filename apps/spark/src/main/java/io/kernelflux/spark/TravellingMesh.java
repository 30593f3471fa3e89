package io.kernelflux.spark;

import io.kernelflux.dec.Mesh;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A mesh as the arrays that it is made from. An executor gets one copy of a broadcast, so it builds
 * the mesh once, and its tasks share the geometry and the tables on the device.
 */
final class TravellingMesh implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int dimension;
  private final double[] points;
  private final int[] cells;
  private transient @Nullable Mesh mesh;

  TravellingMesh(Mesh mesh) {
    this.mesh = mesh;
    dimension = mesh.dimension();
    points = mesh.points();
    cells = mesh.simplices(dimension);
    // A mesh lists each cell's vertices in ascending order. One swap restores its winding.
    for (int cell = 0; cell < mesh.count(dimension); cell++) {
      if (mesh.sign(cell) < 0) {
        int start = cell * (dimension + 1);
        int first = cells[start];
        cells[start] = cells[start + 1];
        cells[start + 1] = first;
      }
    }
  }

  synchronized Mesh mesh() {
    if (mesh == null) {
      mesh = Mesh.of(dimension, points, cells);
    }
    return mesh;
  }
}
