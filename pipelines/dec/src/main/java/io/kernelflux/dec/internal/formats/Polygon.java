package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Locale;

/**
 * Cuts polygons into triangles that cover them once, as seen along each polygon's own normal. One
 * instance serves a whole mesh, since most polygons are quadrangles whose fan needs only a look.
 */
final class Polygon {
  /** Cutting off ears takes quadratic time. A polygon whose fan covers it may have any size. */
  static final int MAX_CORNERS = 20_000;

  /**
   * Heights, over the longest side, at which a triangle counts as flat. The first catches a vertex
   * on an edge that was printed with six digits. The others are for polygons that are that thin.
   */
  private static final double[] FLATNESS = {1e-5, 1e-10, 0};

  private final double[] points;
  private final int[] triangles;
  private int firstSlot;
  private int size;
  private int[] vertex = {};
  private double[] x = {};
  private double[] y = {};

  /** Works in place on {@code triangles}, which has three vertices for each. */
  Polygon(double[] points, int[] triangles) {
    this.points = points;
    this.triangles = triangles;
  }

  /**
   * Keeps the fan that starts at a triangle, or else puts as many other triangles in its place.
   *
   * @throws IllegalArgumentException if no triangles cover the polygon once
   */
  void recut(int firstTriangle, int corners) {
    if (!load(firstTriangle, corners)) {
      return; // The complex will refuse an area that overflows.
    }
    for (double flatness : FLATNESS) {
      if (fanCovers(flatness)) {
        return;
      }
      if (size > MAX_CORNERS) {
        continue;
      }
      requireNoCrossing();
      int[] cut = cutOffEars(flatness);
      if (cut.length > 0) {
        System.arraycopy(cut, 0, triangles, firstSlot, cut.length);
        return;
      }
    }
    throw new IllegalArgumentException(
        size > MAX_CORNERS
            ? String.format(
                Locale.ROOT,
                "A concave polygon may have %,d corners, not %,d. Export it as triangles.",
                MAX_CORNERS,
                size)
            : "This polygon has no area, runs back over itself, or has two corners in one place."
                + " Move a vertex, or export it as triangles.");
  }

  /** Finds the corners' places in the polygon's plane, in which they run anticlockwise. */
  private boolean load(int firstTriangle, int corners) {
    firstSlot = 3 * firstTriangle;
    size = corners;
    if (vertex.length < size) {
      vertex = new int[size];
      x = new double[size];
      y = new double[size];
    }
    vertex[0] = triangles[firstSlot];
    vertex[1] = triangles[firstSlot + 1];
    Vec normal = new Vec(0, 0, 0);
    for (int i = 2; i < size; i++) {
      vertex[i] = triangles[firstSlot + 3 * (i - 2) + 2];
      normal = normal.plus(offset(i - 1).cross(offset(i)));
    }
    double length = normal.length();
    // Lobes that cancel leave no normal. Any plane in which they show will find their crossing.
    Vec up = (length > 0 ? normal : offset(1).cross(offset(2))).unit();
    Vec axis = Math.abs(up.x()) < 0.5 ? new Vec(1, 0, 0) : new Vec(0, 1, 0);
    Vec north = up.cross(axis).unit();
    Vec east = north.cross(up);
    for (int i = 0; i < size; i++) {
      x[i] = offset(i).dot(east);
      y[i] = offset(i).dot(north);
    }
    return Double.isFinite(length);
  }

  private Vec offset(int corner) {
    return Vec.at(points, vertex[corner]).minus(Vec.at(points, vertex[0]));
  }

  private boolean fanCovers(double flatness) {
    boolean pastHalfTurn = false;
    for (int last = 2; last < size; last++) {
      boolean behind = turn(0, 1, last) < 0;
      if (!(fatness(0, last - 1, last) > flatness) || (pastHalfTurn && !behind)) {
        return false;
      }
      pastHalfTurn = behind;
    }
    return true;
  }

  private void requireNoCrossing() {
    for (int a = 0; a < size; a++) {
      for (int c = a + 2; c < size; c++) {
        int d = c + 1 == size ? 0 : c + 1;
        if (spansOverlap(x, a, c, d)
            && spansOverlap(y, a, c, d)
            && Math.signum(turn(a, a + 1, c)) * Math.signum(turn(a, a + 1, d)) < 0
            && Math.signum(turn(c, d, a)) * Math.signum(turn(c, d, a + 1)) < 0) {
          throw new IllegalArgumentException(
              "Sides %d and %d of this polygon, counted from 1, cross. List its corners in order round it."
                  .formatted(a + 1, c + 1));
        }
      }
    }
  }

  /** Rounding could else make two sides on one line cross, however far apart they are. */
  private static boolean spansOverlap(double[] axis, int a, int c, int d) {
    return Math.max(axis[a], axis[a + 1]) >= Math.min(axis[c], axis[d])
        && Math.max(axis[c], axis[d]) >= Math.min(axis[a], axis[a + 1]);
  }

  /** Takes the fattest ear each time, since slivers spoil operators. Returns nothing if stuck. */
  private int[] cutOffEars(double flatness) {
    int[] before = new int[size];
    int[] after = new int[size];
    double[] ears = new double[size];
    for (int i = 0; i < size; i++) {
      before[i] = (i + size - 1) % size;
      after[i] = (i + 1) % size;
    }
    for (int i = 0; i < size; i++) {
      ears[i] = earFatness(before[i], i, after, flatness);
    }
    int[] cut = new int[3 * (size - 2)];
    for (int slot = 0; slot < cut.length; slot += 3) {
      int tip = 0;
      for (int i = 1; i < size; i++) {
        tip = ears[i] > ears[tip] ? i : tip;
      }
      if (ears[tip] == 0) {
        return new int[0];
      }
      int a = before[tip];
      int c = after[tip];
      cut[slot] = vertex[a];
      cut[slot + 1] = vertex[tip];
      cut[slot + 2] = vertex[c];
      after[a] = c;
      before[c] = a;
      ears[tip] = 0;
      ears[a] = earFatness(before[a], a, after, flatness);
      ears[c] = earFatness(a, c, after, flatness);
    }
    return cut;
  }

  /** Returns 0 unless the triangle at a tip has an area, and no other corner in it or on it. */
  private double earFatness(int a, int tip, int[] after, double flatness) {
    int c = after[tip];
    double fatness = fatness(a, tip, c);
    if (!(fatness > flatness)) {
      return 0;
    }
    double margin = -flatness * squaredDistance(a, c);
    for (int p = after[c]; p != a; p = after[p]) {
      // The bridge to a hole passes through its ends twice.
      if (turn(c, a, p) >= margin
          && turn(a, tip, p) >= 0
          && turn(tip, c, p) >= 0
          && squaredDistance(p, a) > 0
          && squaredDistance(p, tip) > 0
          && squaredDistance(p, c) > 0) {
        return 0;
      }
    }
    return fatness;
  }

  /** The height over the longest side, which is negative for a clockwise triangle. */
  private double fatness(int a, int b, int c) {
    return turn(a, b, c)
        / Math.max(squaredDistance(a, b), Math.max(squaredDistance(b, c), squaredDistance(c, a)));
  }

  /** Twice the signed area of a triangle. */
  private double turn(int a, int b, int c) {
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }

  private double squaredDistance(int a, int b) {
    return (x[b] - x[a]) * (x[b] - x[a]) + (y[b] - y[a]) * (y[b] - y[a]);
  }
}
