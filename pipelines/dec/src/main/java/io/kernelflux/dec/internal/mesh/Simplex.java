package io.kernelflux.dec.internal.mesh;

import java.util.List;

/** Formulas for simplex {@code g} of an array of tuples, each of {@code k + 1} points. */
public final class Simplex {
  private static final List<String> NAMES = List.of("vertex", "edge", "triangle", "tetrahedron");

  private Simplex() {}

  /** Returns "vertex" for 0, "edge" for 1, and so on. */
  public static String name(int k) {
    return NAMES.get(k);
  }

  /** Spelled out in coordinates, since it is the inner loop of all geometry. */
  public static double volume(double[] points, int[] tuples, int k, int g) {
    if (k == 0) {
      return 1;
    }
    int first = (k + 1) * g;
    int origin = 3 * tuples[first];
    int a = 3 * tuples[first + 1];
    double ax = points[a] - points[origin];
    double ay = points[a + 1] - points[origin + 1];
    double az = points[a + 2] - points[origin + 2];
    if (k == 1) {
      return Math.sqrt(ax * ax + ay * ay + az * az);
    }
    int b = 3 * tuples[first + 2];
    double bx = points[b] - points[origin];
    double by = points[b + 1] - points[origin + 1];
    double bz = points[b + 2] - points[origin + 2];
    Vec base = new Vec(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx);
    return k == 2 ? base.length() / 2 : Math.abs(base.dot(side(points, tuples, first, 3))) / 6;
  }

  static Vec barycentre(double[] points, int[] tuples, int k, int g) {
    double x = 0;
    double y = 0;
    double z = 0;
    for (int slot = (k + 1) * g; slot < (k + 1) * (g + 1); slot++) {
      x += points[3 * tuples[slot]];
      y += points[3 * tuples[slot] + 1];
      z += points[3 * tuples[slot] + 2];
    }
    return new Vec(x / (k + 1), y / (k + 1), z / (k + 1));
  }

  /** For triangles and tetrahedra; that of an edge is its barycentre. */
  static Vec circumcentre(double[] points, int[] tuples, int k, int g) {
    int first = (k + 1) * g;
    Vec a = side(points, tuples, first, 1);
    Vec b = side(points, tuples, first, 2);
    // The centre x solves 2 x.side = side.side for each side, and x.normal = 0 in a triangle.
    Vec normal = a.cross(b);
    Vec c = k == 2 ? normal : side(points, tuples, first, 3);
    Vec sum =
        b.cross(c)
            .times(a.dot(a))
            .plus(c.cross(a).times(b.dot(b)))
            .plus(normal.times(k == 2 ? 0 : c.dot(c)));
    return Vec.at(points, tuples[first]).plus(sum.times(0.5 / normal.dot(c)));
  }

  /** Returns the longest side from the first corner, which is at least half the diameter. */
  private static double reach(double[] points, int[] tuples, int k, int g) {
    double longest = 0;
    for (int corner = 1; corner <= k; corner++) {
      Vec side = side(points, tuples, (k + 1) * g, corner);
      longest = side.dot(side) > longest ? side.dot(side) : longest;
    }
    return Math.sqrt(longest);
  }

  /**
   * Returns the m-volume that one rounding of the coordinates can give to something flat, of this
   * simplex's size and place.
   */
  static double roundingNoise(double[] points, int[] tuples, int k, int g, int m) {
    double reach = reach(points, tuples, k, g);
    Vec first = Vec.at(points, tuples[(k + 1) * g]);
    double noise =
        Math.ulp(Math.abs(first.x()) + Math.abs(first.y()) + Math.abs(first.z()) + reach);
    for (int power = 1; power < m; power++) {
      noise *= reach;
    }
    return noise;
  }

  /** Returns a bound on the {@link #roundingNoise} of every simplex on these points. */
  static double mostRoundingNoise(double[] points, int m) {
    double largest = 0;
    for (double coordinate : points) {
      largest = Math.abs(coordinate) > largest ? Math.abs(coordinate) : largest;
    }
    double reach = 4 * largest;
    return Math.ulp(2 * reach) * Math.pow(reach, m - 1);
  }

  private static Vec side(double[] points, int[] tuples, int first, int corner) {
    return Vec.at(points, tuples[first + corner]).minus(Vec.at(points, tuples[first]));
  }
}
