package io.kernelflux.dec.internal.mesh;

/**
 * One cell's part of each of its edges' weight in the Laplacian: minus its volume times the product
 * of the gradients at the edge's ends. In a triangle that is half a cotangent. For one thread.
 */
public final class Conductances {
  private final int n;
  private final double[] points;
  private final int[] corners;
  private final double[] volumes;
  private final double[] parts;

  public Conductances(Complex complex) {
    n = complex.dimension();
    points = complex.points();
    corners = complex.vertices(n);
    volumes = complex.volumes(n);
    parts = new double[n * (n + 1) / 2];
  }

  /** In the order of {@link Complex#faces}. The next call overwrites the array. */
  public double[] of(int cell) {
    if (n == 2) {
      ofTriangle(cell);
    } else {
      ofTetrahedron(cell);
    }
    return parts;
  }

  private void ofTriangle(int cell) {
    Vec a = side(3 * cell, 1);
    Vec b = side(3 * cell, 2);
    Vec c = b.minus(a);
    double scale = 1 / (4 * volumes[cell]);
    parts[0] = scale * a.dot(b);
    parts[1] = -scale * a.dot(c);
    parts[2] = scale * b.dot(c);
  }

  /**
   * A corner's gradient is the normal of the opposite face, times twice its area, over 6 volumes.
   */
  private void ofTetrahedron(int cell) {
    Vec a = side(4 * cell, 1);
    Vec b = side(4 * cell, 2);
    Vec c = side(4 * cell, 3);
    Vec first = b.cross(c);
    Vec second = c.cross(a);
    Vec third = a.cross(b);
    Vec opposite = first.plus(second).plus(third);
    double scale = 1 / (36 * volumes[cell]);
    parts[0] = scale * opposite.dot(first);
    parts[1] = scale * opposite.dot(second);
    parts[2] = scale * opposite.dot(third);
    parts[3] = -scale * first.dot(second);
    parts[4] = -scale * first.dot(third);
    parts[5] = -scale * second.dot(third);
  }

  private Vec side(int firstSlot, int corner) {
    return Vec.at(points, corners[firstSlot + corner]).minus(Vec.at(points, corners[firstSlot]));
  }
}
