package io.kernelflux.dec.internal.picture;

import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Arrays;

/** Finds which face is nearest at each point of a lattice that is finer than the pixels. */
final class Raster {
  static final int NO_FACE = -1;

  /** Rounding must not let a point on an edge fall outside both of its faces. */
  private static final double SLACK = 1e-9;

  private final Skin skin;
  private final double[] screen;
  private final int fineness;
  private final int columns;
  private final int rows;
  private final int[] faces;

  /**
   * Draws every face.
   *
   * @param screen each vertex in pixels: right, down and nearer
   * @param fineness the points along a pixel's side
   */
  Raster(Skin skin, double[] screen, int width, int height, int fineness) {
    this.skin = skin;
    this.screen = screen;
    this.fineness = fineness;
    columns = width * fineness;
    rows = height * fineness;
    faces = new int[columns * rows];
    Arrays.fill(faces, NO_FACE);
    float[] nearness = new float[faces.length];
    for (int face = 0; face < skin.size(); face++) {
      draw(face, nearness);
    }
  }

  int faceAt(int column, int row) {
    return faces[row * columns + column];
  }

  /** Returns the barycentric coordinates of a lattice point in a face. */
  Vec weights(int face, int column, int row) {
    Vec point = new Vec((column + 0.5) / fineness, (row + 0.5) / fineness, 0);
    Vec a = corner(face, 0).minus(point);
    Vec b = corner(face, 1).minus(point);
    Vec c = corner(face, 2).minus(point);
    Vec areas = new Vec(b.cross(c).z(), c.cross(a).z(), a.cross(b).z());
    return areas.times(1 / (areas.x() + areas.y() + areas.z()));
  }

  private void draw(int face, float[] nearness) {
    Vec a = corner(face, 0);
    Vec b = corner(face, 1);
    Vec c = corner(face, 2);
    Vec cornerNearness = new Vec(a.z(), b.z(), c.z());
    int left = first(a.x(), b.x(), c.x());
    int right = last(a.x(), b.x(), c.x(), columns);
    int bottom = last(a.y(), b.y(), c.y(), rows);
    for (int row = first(a.y(), b.y(), c.y()); row <= bottom; row++) {
      for (int column = left; column <= right; column++) {
        Vec weights = weights(face, column, row);
        if (weights.x() >= -SLACK && weights.y() >= -SLACK && weights.z() >= -SLACK) {
          int at = row * columns + column;
          float near = (float) weights.dot(cornerNearness);
          if (faces[at] == NO_FACE || near > nearness[at]) {
            faces[at] = face;
            nearness[at] = near;
          }
        }
      }
    }
  }

  private int first(double a, double b, double c) {
    return Math.max(0, (int) Math.ceil(Math.min(a, Math.min(b, c)) * fineness - 0.5));
  }

  private int last(double a, double b, double c, int count) {
    return Math.min(count - 1, (int) Math.floor(Math.max(a, Math.max(b, c)) * fineness - 0.5));
  }

  private Vec corner(int face, int corner) {
    return Vec.at(screen, skin.vertex(face, corner));
  }
}
