package io.kernelflux.dec.internal.picture;

import io.kernelflux.dec.internal.mesh.Vec;

/** A parallel projection, by the directions in space of the picture's right, down and near. */
public record Camera(Vec right, Vec down, Vec near) {
  /** A mesh whose thickness is below this part of its size is flat. */
  private static final double FLAT = 1e-6;

  /** Takes angles in degrees. */
  public static Camera from(double azimuth, double elevation) {
    if (!Double.isFinite(azimuth) || !Double.isFinite(elevation)) {
      throw new IllegalArgumentException(
          "A view needs finite angles, not %s and %s.".formatted(azimuth, elevation));
    }
    double around = Math.toRadians(azimuth);
    double above = Math.toRadians(elevation);
    Vec right = new Vec(-Math.sin(around), Math.cos(around), 0);
    Vec level = new Vec(Math.cos(around), Math.sin(around), 0);
    Vec near = level.times(Math.cos(above)).plus(new Vec(0, 0, Math.sin(above)));
    return new Camera(right, right.cross(near), near);
  }

  /** Faces a mesh that is flat along an axis, and looks at any other from above a corner. */
  static Camera suiting(double[] points) {
    Vec size = Bounds.of(points).size();
    double thin = FLAT * size.length();
    if (size.z() <= thin) {
      return from(-90, 90);
    }
    if (size.y() <= thin) {
      return from(-90, 0);
    }
    return size.x() <= thin ? from(0, 0) : from(-60, 25);
  }

  /** Returns how far a vector goes to the right, down and nearer. */
  Vec turn(Vec vector) {
    return new Vec(vector.dot(right), vector.dot(down), vector.dot(near));
  }

  double[] turnAll(double[] points) {
    double[] turned = new double[points.length];
    for (int point = 0; 3 * point < points.length; point++) {
      turn(Vec.at(points, point)).store(turned, point);
    }
    return turned;
  }
}
