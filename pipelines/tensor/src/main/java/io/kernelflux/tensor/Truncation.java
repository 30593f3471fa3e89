package io.kernelflux.tensor;

/**
 * Which values a factorization keeps: the largest of all sectors together. A value stands for a
 * multiplet of as many as its sector's quantum dimension, which is kept or dropped whole.
 * Immutable.
 *
 * <pre>{@code
 * Truncation.keeping(512).withTolerance(1e-10)   // at most 512, and fewer if that loses little
 * }</pre>
 */
public final class Truncation {
  private static final double NO_TOLERANCE = -1;
  private static final Truncation NONE = new Truncation(Double.POSITIVE_INFINITY, NO_TOLERANCE);

  private final double dimension;
  private final double tolerance;

  private Truncation(double dimension, double tolerance) {
    this.dimension = dimension;
    this.tolerance = tolerance;
  }

  /** Keeps every value, even those that are 0. */
  public static Truncation none() {
    return NONE;
  }

  /**
   * Keeps the largest values, up to the first whose multiplet would take their total quantum
   * dimension beyond this.
   */
  public static Truncation keeping(double dimension) {
    return new Truncation(requireNotNegative(dimension, "dimension to keep"), NO_TOLERANCE);
  }

  /**
   * Also drops the smallest values, for as long as the norm of all that is dropped is within this.
   */
  public Truncation withTolerance(double tolerance) {
    return new Truncation(dimension, requireNotNegative(tolerance, "tolerance"));
  }

  /** The largest total quantum dimension to keep, which may be infinite. */
  public double dimension() {
    return dimension;
  }

  /** Whether values of this norm may be dropped although there is room for them. */
  public boolean tolerates(double error) {
    return error <= tolerance;
  }

  @Override
  public String toString() {
    return "keeping " + dimension + (tolerance < 0 ? "" : " with tolerance " + tolerance);
  }

  private static double requireNotNegative(double value, String name) {
    if (!(value >= 0)) {
      throw new IllegalArgumentException(
          "The %s must be 0 or more, not %s.".formatted(name, value));
    }
    return value;
  }
}
