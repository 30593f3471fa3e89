package io.kernelflux.tensor;

import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.tensor.internal.Hessenberg;
import io.kernelflux.tensor.internal.kernel.Elementwise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * An orthonormal basis that grows by a linear map's image of its last vector, as in Arnoldi's
 * method. For one subscription, whose operations follow each other.
 */
final class KrylovBasis {
  private final DeviceScope scope;
  private final Krylov.LinearMap map;
  private final boolean hermitian;
  private final double epsilon;

  /** The basis, then the next vector, then any that are left from before a restart. */
  private final List<DeviceTensor> vectors = new ArrayList<>();

  private Hessenberg matrix = new Hessenberg();
  private int applications;

  /** Overlaps with the basis, and the norm. */
  private record Measured(List<Complex> overlaps, double norm) {}

  KrylovBasis(DeviceScope scope, Krylov.LinearMap map, boolean hermitian, ScalarType type) {
    this.scope = scope;
    this.map = map;
    this.hermitian = hermitian;
    this.epsilon = type.isSinglePrecision() ? Math.ulp(1f) : Math.ulp(1.0);
  }

  Hessenberg matrix() {
    return matrix;
  }

  /** How often it has applied the map. */
  int applications() {
    return applications;
  }

  /** The precision of its numbers. */
  double epsilon() {
    return epsilon;
  }

  /** Starts from the direction of a tensor, and emits its norm. */
  Mono<Double> start(DeviceTensor x) {
    return x.norm()
        .map(norm -> requireFinite(norm, "The vector"))
        .delayUntil(
            norm ->
                scope.execute(
                    job -> {
                      vectors.add(x.zerosLike(job));
                      vectors.get(0).assignIn(job, TensorOp.identity().withAlpha(inverse(norm)), x);
                    }));
  }

  /** Starts again from a combination of the basis, of norm 1. */
  Mono<Void> restart(List<Complex> coefficients) {
    return scope.execute(
        job -> {
          combine(job, coefficients, 1, vectors.get(coefficients.size()));
          Collections.swap(vectors, 0, coefficients.size());
          matrix = new Hessenberg();
        });
  }

  /** Sets a tensor to a multiple of a combination of the basis, in one job. */
  Mono<Void> write(List<Complex> coefficients, double factor, DeviceTensor target) {
    return scope.execute(job -> combine(job, coefficients, factor, target));
  }

  /**
   * Applies the map once, and emits the matrix with its new column. The image is made orthogonal
   * twice, since rounding spoils the first time. For a Hermitian map that needs only two vectors.
   */
  Mono<Hessenberg> grow() {
    return Mono.defer(
        () -> {
          int size = matrix.size() + 1;
          int first = hermitian ? Math.max(0, size - 2) : 0;
          Complex[] column = new Complex[size + 1];
          Arrays.fill(column, Complex.ZERO);
          applications++;
          return vector(size)
              .flatMap(image -> map.apply(vectors.get(size - 1), image))
              .then(scope.submit(job -> overlaps(job, first, size)))
              .flatMap(
                  overlaps ->
                      scope.submit(
                          job -> {
                            subtract(job, overlaps, 0, column);
                            Supplier<List<Complex>> left = overlaps(job, 0, size);
                            Supplier<Double> norm = vectors.get(size).normIn(job);
                            return () -> new Measured(left.get(), norm.get());
                          }))
              .flatMap(measured -> scope.execute(job -> finish(job, measured, column)))
              .then(Mono.fromSupplier(() -> matrix));
        });
  }

  private void finish(Job job, Measured measured, Complex[] column) {
    int size = column.length - 1;
    double norm = requireFinite(measured.norm(), "What the map gave");
    subtract(job, measured.overlaps(), 8 * epsilon * norm, column);
    double removed = measured.overlaps().stream().mapToDouble(Complex::abs).reduce(0, Math::hypot);
    // If the second time removes most of the image, that was only rounding: the basis is whole.
    double length = removed < 0.9 * norm ? norm * Math.sqrt(1 - Math.pow(removed / norm, 2)) : 0;
    column[size] = new Complex(length, 0);
    matrix.add(column);
    job.launch(Elementwise.scale(vectors.get(size).data, new Complex(inverse(length), 0)));
  }

  /** The next vector's overlaps with the basis from one vector on. */
  private Supplier<List<Complex>> overlaps(Job job, int first, int size) {
    List<Supplier<Complex>> overlaps = new ArrayList<>();
    vectors
        .subList(first, size)
        .forEach(each -> overlaps.add(each.innerIn(job, vectors.get(size))));
    return () -> overlaps.stream().map(Supplier::get).toList();
  }

  /**
   * Takes overlaps with the last of the basis out of the next vector, and adds them to its column.
   */
  private void subtract(Job job, List<Complex> overlaps, double negligible, Complex[] column) {
    int size = column.length - 1;
    for (int i = size - overlaps.size(); i < size; i++) {
      Complex overlap = overlaps.get(i - size + overlaps.size());
      if (overlap.abs() > negligible) {
        vectors.get(size).assignIn(job, times(overlap.times(-1)).withBeta(1), vectors.get(i));
        column[i] = column[i].plus(overlap);
      }
    }
  }

  private void combine(Job job, List<Complex> coefficients, double factor, DeviceTensor target) {
    for (int i = 0; i < coefficients.size(); i++) {
      TensorOp term = times(coefficients.get(i).times(factor));
      target.assignIn(job, term.withBeta(i == 0 ? 0 : 1), vectors.get(i));
    }
  }

  private Mono<DeviceTensor> vector(int index) {
    return index < vectors.size()
        ? Mono.just(vectors.get(index))
        : scope.create(vectors.get(0)::zerosLike).doOnNext(vectors::add);
  }

  private static double inverse(double norm) {
    return norm == 0 ? 0 : 1 / norm;
  }

  private static TensorOp times(Complex factor) {
    return factor.im() == 0
        ? TensorOp.identity().withAlpha(factor.re())
        : TensorOp.identity().withAlpha(factor);
  }

  static double requireFinite(double norm, String subject) {
    if (!Double.isFinite(norm)) {
      throw new ArithmeticException(subject + " has the norm " + norm + ".");
    }
    return norm;
  }
}
