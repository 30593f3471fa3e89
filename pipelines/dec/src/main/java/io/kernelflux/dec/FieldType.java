package io.kernelflux.dec;

import java.util.Arrays;
import java.util.Locale;

/**
 * What a field's values are, and where on a mesh of dimension n they lie. A primal k-form has a
 * value for each k-simplex, and a dual k-form for each (n - k)-simplex. A primal vector field has
 * three for each vertex, and a dual one for each cell.
 */
public enum FieldType {
  PRIMAL0(true, 0, 1),
  PRIMAL1(true, 1, 1),
  PRIMAL2(true, 2, 1),
  PRIMAL3(true, 3, 1),
  DUAL0(false, 0, 1),
  DUAL1(false, 1, 1),
  DUAL2(false, 2, 1),
  DUAL3(false, 3, 1),
  PRIMAL_VECTOR(true, 0, 3),
  DUAL_VECTOR(false, 0, 3);

  private final boolean primal;
  private final int degree;
  private final int components;

  FieldType(boolean primal, int degree, int components) {
    this.primal = primal;
    this.degree = degree;
    this.components = components;
  }

  public static FieldType primal(int degree) {
    return form(true, degree);
  }

  public static FieldType dual(int degree) {
    return form(false, degree);
  }

  /** The type that {@link #toString} spells so, in any letter case. */
  public static FieldType parse(String name) {
    for (FieldType type : values()) {
      if (type.toString().equalsIgnoreCase(name.strip())) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "There is no field type \"" + name + "\". Use one of " + Arrays.toString(values()) + ".");
  }

  public boolean isPrimal() {
    return primal;
  }

  public boolean isVector() {
    return components > 1;
  }

  /** The degree of a form, and 0 for a vector field. */
  public int degree() {
    return degree;
  }

  /** How many values a simplex carries: 3 for a vector field, or else 1. */
  public int components() {
    return components;
  }

  /**
   * The dimension of the simplices that carry the values.
   *
   * @throws IllegalArgumentException if the degree is above the mesh's dimension
   */
  public int simplexDimension(int meshDimension) {
    if (degree > meshDimension) {
      throw new IllegalArgumentException(
          "A mesh of dimension %d has no %s fields: degrees go up to %1$d."
              .formatted(meshDimension, this));
    }
    return primal ? degree : meshDimension - degree;
  }

  /** How many values a field has on this mesh, counting each component of a vector. */
  public int length(Mesh mesh) {
    return Math.multiplyExact(components, mesh.count(simplexDimension(mesh.dimension())));
  }

  /** Such as {@code primal0} or {@code dualvector}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace("_", "");
  }

  private static FieldType form(boolean primal, int degree) {
    for (FieldType type : values()) {
      if (type.primal == primal && type.degree == degree) {
        return type;
      }
    }
    throw new IllegalArgumentException("A form's degree is from 0 to 3, not " + degree + ".");
  }
}
