package io.kernelflux.dec.internal.picture;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Vec;
import java.util.stream.IntStream;

/** The triangles that can be seen: all those of a surface, and the boundary of a solid. */
final class Skin {
  /** A corner whose mean normal is further than 20 degrees from a triangle's is on a crease. */
  private static final double SMOOTH = Math.cos(Math.toRadians(20));

  private final Complex complex;
  private final int[] triangles;
  private final double[] vertexNormals;

  Skin(Complex complex) {
    this.complex = complex;
    triangles =
        complex.dimension() == 2
            ? IntStream.range(0, complex.count(2)).toArray()
            : complex.boundary(2);
    vertexNormals = new double[complex.points().length];
    for (int face = 0; face < size(); face++) {
      Vec normal = normal(face);
      for (int corner = 0; corner < 3; corner++) {
        int vertex = vertex(face, corner);
        Vec.at(vertexNormals, vertex).plus(normal).store(vertexNormals, vertex);
      }
    }
  }

  int size() {
    return triangles.length;
  }

  int vertex(int face, int corner) {
    return complex.vertices(2)[3 * triangles[face] + corner];
  }

  /** Returns the cell that a face is, or bounds. */
  int cell(int face) {
    return complex.dimension() == 2 ? face : slotInCell(face) / 4;
  }

  /** Returns a normal that hides the facets of a curved surface, but keeps its creases sharp. */
  Vec shadingNormal(int face, int corner) {
    Vec own = normal(face);
    Vec mean = Vec.at(vertexNormals, vertex(face, corner)).unit();
    return mean.dot(own) > SMOOTH ? mean : own;
  }

  private Vec normal(int face) {
    Vec origin = Vec.at(complex.points(), vertex(face, 0));
    Vec first = Vec.at(complex.points(), vertex(face, 1)).minus(origin);
    Vec second = Vec.at(complex.points(), vertex(face, 2)).minus(origin);
    int sign =
        complex.dimension() == 2 ? complex.sign(2, face) : complex.incidence(3, slotInCell(face));
    return first.cross(second).unit().times(sign);
  }

  private int slotInCell(int face) {
    Slots cells = complex.cofacets(2);
    return cells.slots()[cells.starts()[triangles[face]]];
  }
}
