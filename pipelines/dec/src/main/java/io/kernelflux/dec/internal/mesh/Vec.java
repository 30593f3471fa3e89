package io.kernelflux.dec.internal.mesh;

/** A point or direction in space. The JIT keeps short-lived ones in registers. */
public record Vec(double x, double y, double z) {
  public static final Vec ZERO = new Vec(0, 0, 0);

  /** Reads entry {@code index} of an array that holds x, y and z in turn. */
  public static Vec at(double[] xyz, int index) {
    return new Vec(xyz[3 * index], xyz[3 * index + 1], xyz[3 * index + 2]);
  }

  /** The inverse of {@link #at}. */
  public void store(double[] xyz, int index) {
    xyz[3 * index] = x;
    xyz[3 * index + 1] = y;
    xyz[3 * index + 2] = z;
  }

  /** Returns x, y or z for 0, 1 or 2. */
  public double along(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public Vec plus(Vec other) {
    return new Vec(x + other.x, y + other.y, z + other.z);
  }

  public Vec minus(Vec other) {
    return new Vec(x - other.x, y - other.y, z - other.z);
  }

  public Vec times(double factor) {
    return new Vec(x * factor, y * factor, z * factor);
  }

  public double dot(Vec other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public Vec cross(Vec other) {
    return new Vec(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  public double length() {
    return Math.sqrt(dot(this));
  }

  public Vec unit() {
    return times(1 / length());
  }
}
