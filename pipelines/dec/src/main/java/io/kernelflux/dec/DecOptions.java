package io.kernelflux.dec;

import java.io.Serializable;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How to evaluate expressions. Immutable. */
public final class DecOptions implements Serializable {
  private static final long serialVersionUID = 1;

  private static final DecOptions DEFAULTS =
      new DecOptions(Dual.BARYCENTRIC, null, Precision.DOUBLE, true, 0, 0);

  private final Dual dual;
  private final @Nullable Hodge hodge;
  private final Precision precision;
  private final boolean fusion;
  // Each is 0 until it is set.
  private final double tolerance;
  private final int iterations;

  private DecOptions(
      Dual dual,
      @Nullable Hodge hodge,
      Precision precision,
      boolean fusion,
      double tolerance,
      int iterations) {
    this.dual = Objects.requireNonNull(dual, "dual");
    this.hodge = hodge;
    this.precision = Objects.requireNonNull(precision, "precision");
    this.fusion = fusion;
    this.tolerance = tolerance;
    this.iterations = iterations;
  }

  /** The barycentric dual, Whitney's star, double precision and fusion. */
  public static DecOptions defaults() {
    return DEFAULTS;
  }

  public DecOptions withDual(Dual dual) {
    return new DecOptions(dual, hodge, precision, fusion, tolerance, iterations);
  }

  public DecOptions withHodge(Hodge hodge) {
    return new DecOptions(dual, hodge, precision, fusion, tolerance, iterations);
  }

  public DecOptions withPrecision(Precision precision) {
    return new DecOptions(dual, hodge, precision, fusion, tolerance, iterations);
  }

  /** With fusion off, each operator and each piece of arithmetic is a kernel of its own. */
  public DecOptions withFusion(boolean fusion) {
    return new DecOptions(dual, hodge, precision, fusion, tolerance, iterations);
  }

  /** Sets the residual, relative to the right-hand side, at which a linear solve stops. */
  public DecOptions withSolverTolerance(double tolerance) {
    if (!(tolerance > 0 && tolerance < 1)) {
      throw new IllegalArgumentException(
          "A solver's tolerance must lie between 0 and 1, but is " + tolerance + ".");
    }
    return new DecOptions(dual, hodge, precision, fusion, tolerance, iterations);
  }

  /** Sets after how many iterations a linear solve is a {@link SolverException}. */
  public DecOptions withSolverIterations(int iterations) {
    if (iterations < 1) {
      throw new IllegalArgumentException(
          "A solver needs at least 1 iteration, not " + iterations + ".");
    }
    return new DecOptions(dual, hodge, precision, fusion, tolerance, iterations);
  }

  public Dual dual() {
    return dual;
  }

  /** The star that a mesh of this dimension gets. */
  public Hodge hodge(int dimension) {
    if (hodge != null) {
      return hodge;
    }
    // A curve's circumcentres are its barycentres.
    return dual == Dual.BARYCENTRIC || dimension == 1 ? Hodge.WHITNEY : Hodge.SIGNED;
  }

  public Precision precision() {
    return precision;
  }

  public boolean fusion() {
    return fusion;
  }

  /** Empty if each solve chooses its own, by its kind and the precision. */
  public OptionalDouble solverTolerance() {
    return tolerance > 0 ? OptionalDouble.of(tolerance) : OptionalDouble.empty();
  }

  /** Empty if each solve chooses its own, by its kind and size. */
  public OptionalInt solverIterations() {
    return iterations > 0 ? OptionalInt.of(iterations) : OptionalInt.empty();
  }
}
