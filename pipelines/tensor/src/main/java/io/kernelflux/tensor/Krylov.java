package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Hessenberg;
import io.kernelflux.tensor.internal.Hessenberg.Solution;
import io.kernelflux.tensor.internal.plan.Matching;
import java.util.Locale;
import java.util.function.BiFunction;
import reactor.core.publisher.Mono;

/**
 * Krylov methods for a linear map on device tensors. Immutable, and tied to no device.
 *
 * <pre>{@code
 * Krylov krylov = Krylov.of((x, y) -> y.assign(TensorOp.compose(), hamiltonian, x));
 * Mono<Double> energy = krylov.lowest(state).map(Krylov.Estimate::value);
 * }</pre>
 *
 * <p>A method reads its tensor at the start, and overwrites it with the result in its last job. The
 * basis, and whatever the map makes from its vectors, is freed however the method ends.
 *
 * <p><strong>Leases:</strong> those of the single jobs; none between them.
 *
 * <p><strong>Cancellation:</strong> stops between jobs. The tensor is as it was, or the result.
 *
 * <p><strong>Errors</strong> are signalled, and leave the tensor as it was: those of the map;
 * {@link ArithmeticException} if a vector is not finite; {@link ConvergenceException} if the limit
 * comes before the tolerance.
 */
public final class Krylov {
  /** A longer step of an exponential, over the spread of the spectrum, might overflow. */
  private static final double LONGEST_STEP = 100;

  /** A linear map from tensors to those of the same spaces and scalar type. */
  @FunctionalInterface
  public interface LinearMap {
    /** Overwrites {@code y}, which may hold anything, with the image of {@code x}. */
    Mono<Void> apply(DeviceTensor x, DeviceTensor y);
  }

  /**
   * An eigenvalue, for a vector x of norm 1.
   *
   * @param residual the norm of {@code A x - value * x}
   * @param applications how often the map was applied
   */
  public record Estimate(double value, double residual, int applications) {}

  private final LinearMap map;
  private final double tolerance;
  private final int dimension;
  private final int limit;

  private Krylov(LinearMap map, double tolerance, int dimension, int limit) {
    this.map = map;
    this.tolerance = tolerance;
    this.dimension = dimension;
    this.limit = limit;
  }

  /** With a tolerance of 1e-10, a dimension of 30 and a limit of 3,000. */
  public static Krylov of(LinearMap map) {
    return new Krylov(map, 1e-10, 30, 3000);
  }

  /**
   * Bounds an eigenvector's residual over the map's norm, and an exponential's error over its
   * result's norm. Both are estimates. One below the tensor's precision counts as that.
   */
  public Krylov withTolerance(double tolerance) {
    if (!(tolerance >= 0)) {
      throw new IllegalArgumentException("The tolerance must be 0 or more, not " + tolerance + ".");
    }
    return new Krylov(map, tolerance, dimension, limit);
  }

  /** How large the basis grows before a restart. The device holds one vector more. */
  public Krylov withDimension(int dimension) {
    return new Krylov(map, tolerance, atLeast(2, dimension, "dimension"), limit);
  }

  /** The most applications of the map. */
  public Krylov withLimit(int limit) {
    return new Krylov(map, tolerance, dimension, atLeast(1, limit, "limit"));
  }

  /**
   * Replaces a guess by the eigenvector, of norm 1, of a Hermitian map's lowest eigenvalue, with
   * Lanczos's method. The guess must not be orthogonal to that.
   *
   * <p><strong>Errors:</strong> also {@link IllegalArgumentException} if the guess is 0, or the map
   * proves not to be Hermitian.
   */
  public Mono<Estimate> lowest(DeviceTensor x) {
    return lanczos(x, true);
  }

  /** Like {@link #lowest}, but at the limit it gives what it has. That suits a step of DMRG. */
  public Mono<Estimate> improve(DeviceTensor x) {
    return lanczos(x, false);
  }

  /** Replaces x by {@code exp(factor * A) x}, with Arnoldi's method. A need not be Hermitian. */
  public Mono<Void> exponential(double factor, DeviceTensor x) {
    return arnoldi(new Complex(factor, 0), x);
  }

  /** Like {@link #exponential(double, DeviceTensor)}. The tensor must be complex. */
  public Mono<Void> exponential(Complex factor, DeviceTensor x) {
    return Mono.fromRunnable(
            () -> Matching.requireRoomForImaginaryPart(x.scalarType().toComplex(), x.scalarType()))
        .then(arnoldi(factor, x));
  }

  private Mono<Estimate> lanczos(DeviceTensor x, boolean mustConverge) {
    return iterate(
        x,
        true,
        (basis, norm) ->
            norm == 0
                ? Mono.error(new IllegalArgumentException("An eigenvector's guess must not be 0."))
                : basis.grow().flatMap(matrix -> lanczosStep(basis, x, mustConverge)));
  }

  private Mono<Estimate> lanczosStep(KrylovBasis basis, DeviceTensor x, boolean mustConverge) {
    Hessenberg matrix = basis.matrix();
    Solution lowest = matrix.lowestEigenvector();
    boolean converged = lowest.error() <= tolerance(basis) * matrix.norm();
    // Near an eigenvector of 0 the first image is only rounding, and hides the map's norm.
    if (converged || matrix.size() > 1) {
      requireHermitian(matrix, basis.epsilon());
    }
    if (converged || (basis.applications() >= limit && !mustConverge)) {
      return basis
          .write(lowest.coefficients(), 1, x)
          .thenReturn(
              new Estimate(matrix.lowestEigenvalue(), lowest.error(), basis.applications()));
    }
    requireBelowLimit(basis, "the residual is", lowest.error());
    return matrix.size() < dimension
        ? Mono.empty()
        : basis.restart(lowest.coefficients()).then(Mono.empty());
  }

  private Mono<Void> arnoldi(Complex factor, DeviceTensor x) {
    if (!Double.isFinite(factor.abs())) {
      return Mono.error(
          new IllegalArgumentException("The factor must be finite, not " + factor + "."));
    }
    return iterate(
            x,
            false,
            (basis, norm) -> {
              Exponential exponential = new Exponential(basis, factor, x, norm);
              return norm == 0 ? Mono.just(true) : basis.grow().flatMap(exponential::step);
            })
        .then();
  }

  /** Starts a basis from x, in a scope of its own, and repeats a step until that emits. */
  private <T> Mono<T> iterate(
      DeviceTensor x, boolean hermitian, BiFunction<KrylovBasis, Double, Mono<T>> step) {
    return x.device()
        .using(
            scope -> {
              KrylovBasis basis = new KrylovBasis(scope, map, hermitian, x.scalarType());
              return basis.start(x).flatMap(norm -> step.apply(basis, norm).repeat().next());
            });
  }

  private double tolerance(KrylovBasis basis) {
    return Math.max(tolerance, 4 * basis.epsilon());
  }

  private void requireBelowLimit(KrylovBasis basis, String what, double value) {
    if (basis.applications() >= limit) {
      throw new ConvergenceException(
          String.format(
              Locale.ROOT,
              "After %d applications of the map, %s %.3g. Raise the limit, the dimension or the tolerance.",
              limit,
              what,
              value));
    }
  }

  private static void requireHermitian(Hessenberg matrix, double epsilon) {
    if (matrix.lackOfSymmetry() > Math.cbrt(epsilon) * matrix.norm()) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "The map is not Hermitian: in the Krylov basis its norm is %.3g, and it differs from its adjoint by %.3g.",
              matrix.norm(),
              matrix.lackOfSymmetry()));
    }
  }

  private static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(
          "The %s must be %d or more, not %d.".formatted(name, least, value));
    }
    return value;
  }

  /** Applies an exponential in pieces, each as long as one basis allows. */
  private final class Exponential {
    private final KrylovBasis basis;
    private final Complex factor;
    private final DeviceTensor target;
    private double norm;

    /** The share of the factor that is still to be applied. */
    private double rest = 1;

    Exponential(KrylovBasis basis, Complex factor, DeviceTensor target, double norm) {
      this.basis = basis;
      this.factor = factor;
      this.target = target;
      this.norm = norm;
    }

    /** Emits once the target has the result. */
    Mono<Boolean> step(Hessenberg matrix) {
      double share = Math.min(rest, LONGEST_STEP / (factor.abs() * matrix.spread()));
      Solution piece = matrix.exponential(factor.times(share));
      if (share < rest || !isAccurate(piece, share)) {
        requireBelowLimit(basis, "the share of the factor that is left is", rest);
      }
      while (!isAccurate(piece, share)) {
        if (matrix.size() < dimension) {
          return Mono.empty();
        }
        share *= 0.75;
        piece = matrix.exponential(factor.times(share));
      }
      rest -= share;
      double growth = Hessenberg.length(piece.coefficients());
      double after = norm * growth;
      KrylovBasis.requireFinite(
          target.scalarType().isSinglePrecision() ? (float) after : after, "The exponential");
      if (rest == 0 || after == 0) {
        return basis.write(piece.coefficients(), norm, target).thenReturn(true);
      }
      norm = after;
      return basis
          .restart(piece.coefficients().stream().map(each -> each.times(1 / growth)).toList())
          .then(Mono.empty());
    }

    private boolean isAccurate(Solution piece, double share) {
      return piece.error() <= tolerance(basis) * share;
    }
  }
}
