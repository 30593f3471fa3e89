package io.kernelflux.dec;

import io.kernelflux.dec.internal.mesh.Permutation;
import io.kernelflux.dec.internal.mesh.Simplex;
import java.util.Arrays;
import java.util.Optional;

/**
 * A form or a vector field on a mesh, in the host's memory. Immutable. Values are in the order of
 * the simplices that carry them, and a vector's are x, y and z in turn.
 */
public final class Field {
  private final Mesh mesh;
  private final FieldType type;
  private final double[] values;

  /** A number for each point of space. */
  @FunctionalInterface
  public interface Function {
    double at(double x, double y, double z);
  }

  /** Takes the array over. */
  Field(Mesh mesh, FieldType type, double[] values) {
    if (values.length != type.length(mesh)) {
      String carrier = Simplex.name(type.simplexDimension(mesh.dimension()));
      throw new IllegalArgumentException(
          "A %s field on this mesh has %d values, %d for each %s, but %d were given."
              .formatted(type, type.length(mesh), type.components(), carrier, values.length));
    }
    this.mesh = mesh;
    this.type = type;
    this.values = values;
  }

  /**
   * A field with a copy of these values.
   *
   * @throws IllegalArgumentException unless there are {@link FieldType#length} of them
   */
  public static Field of(Mesh mesh, FieldType type, double... values) {
    return new Field(mesh, type, values.clone());
  }

  /** A field whose every value is the same. */
  public static Field constant(Mesh mesh, FieldType type, double value) {
    double[] values = new double[type.length(mesh)];
    Arrays.fill(values, value);
    return new Field(mesh, type, values);
  }

  /** A primal 0-form that samples a function. */
  public static Field atVertices(Mesh mesh, Function function) {
    return sample(mesh, FieldType.PRIMAL0, function);
  }

  /** A primal vector field that samples a function for each component. */
  public static Field vectorsAtVertices(Mesh mesh, Function x, Function y, Function z) {
    return sample(mesh, FieldType.PRIMAL_VECTOR, x, y, z);
  }

  /** A mask: 1 on the simplices that lie in the mesh's boundary, which no cell does, and else 0. */
  public static Field onBoundary(Mesh mesh, FieldType type) {
    return Region.boundary(mesh).mask(type);
  }

  public Mesh mesh() {
    return mesh;
  }

  public FieldType type() {
    return type;
  }

  /** The number of values, counting each component of a vector. */
  public int length() {
    return values.length;
  }

  public double get(int index) {
    return values[index];
  }

  /** A copy of the values. */
  public double[] values() {
    return values.clone();
  }

  /** The values themselves, which nothing may change. */
  double[] array() {
    return values;
  }

  /** The values in the order in which devices compute. Nothing may change them. */
  double[] deviceValues() {
    return order(mesh, type).map(order -> order.apply(values)).orElse(values);
  }

  /** Takes over values that are in the order of {@link #deviceValues}. */
  static Field fromDevice(Mesh mesh, FieldType type, double[] values) {
    return new Field(
        mesh, type, order(mesh, type).map(order -> order.inverse().apply(values)).orElse(values));
  }

  /** Fields are equal if they have one mesh, one type and the same values. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Field field
        && mesh.equals(field.mesh)
        && type == field.type
        && Arrays.equals(values, field.values);
  }

  @Override
  public int hashCode() {
    return 31 * type.hashCode() + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return type + " field of " + values.length + " values";
  }

  private static Field sample(Mesh mesh, FieldType type, Function... components) {
    double[] points = mesh.complex().points();
    double[] values = new double[type.length(mesh)];
    for (int i = 0; i < values.length; i++) {
      int at = 3 * (i / components.length);
      values[i] = components[i % components.length].at(points[at], points[at + 1], points[at + 2]);
    }
    return new Field(mesh, type, values);
  }

  private static Optional<Permutation> order(Mesh mesh, FieldType type) {
    return mesh.complex().ordered().order(type.simplexDimension(mesh.dimension()));
  }
}
