package io.kernelflux.tensor;

import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.tensor.internal.Hessenberg;
import io.kernelflux.tensor.internal.kernel.Elementwise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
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

  /** The steps that make the next vector orthonormal. They wait until that is needed. */
  private Consumer<Job> unfinished = job -> {};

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
    return scope
        .submit(
            job -> {
              vectors.add(x.uninitializedLike(job));
              vectors.get(0).assignIn(job, TensorOp.identity(), x);
              return x.normIn(job);
            })
        .map(norm -> requireFinite(norm, "The vector"))
        .doOnNext(norm -> unfinished = job -> divide(job, 0, norm));
  }

  /** Starts again from a combination of the basis, of norm 1. */
  Mono<Void> restart(List<Complex> coefficients) {
    return scope.execute(
        job -> {
          combine(job, coefficients, 1, vectors.get(coefficients.size()));
          Collections.swap(vectors, 0, coefficients.size());
          matrix = new Hessenberg();
          unfinished = next -> {};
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
    return scope
        .create(this::roomForImage)
        .delayUntil(image -> map.apply(vectors.get(matrix.size()), image))
        .flatMap(image -> scope.submit(job -> overlaps(job, image, hermitian ? 2 : dimension())))
        .flatMap(first -> scope.submit(job -> orthogonalize(job, first)));
  }

  /** The number of vectors that the next image is made orthogonal to. */
  private int dimension() {
    return matrix.size() + 1;
  }

  private DeviceTensor roomForImage(Job job) {
    applications++;
    unfinished.accept(job);
    if (vectors.size() == dimension()) {
      vectors.add(vectors.get(0).uninitializedLike(job));
    }
    return vectors.get(dimension());
  }

  /** The overlaps with all of the basis, of which only so many last ones are measured. */
  private Supplier<List<Complex>> overlaps(Job job, DeviceTensor image, int measured) {
    List<Supplier<Complex>> overlaps = new ArrayList<>();
    for (int i = 0; i < dimension(); i++) {
      overlaps.add(
          i < dimension() - measured ? () -> Complex.ZERO : vectors.get(i).innerIn(job, image));
    }
    return () -> overlaps.stream().map(Supplier::get).toList();
  }

  private Supplier<Hessenberg> orthogonalize(Job job, List<Complex> first) {
    DeviceTensor image = vectors.get(dimension());
    subtract(job, first, 0);
    Supplier<List<Complex>> second = overlaps(job, image, dimension());
    Supplier<Double> norm = image.normIn(job);
    return () -> addColumn(first, second.get(), requireFinite(norm.get(), "What the map gave"));
  }

  /** The norm is that of the image between the two times. */
  private Hessenberg addColumn(List<Complex> first, List<Complex> second, double norm) {
    double removed = Hessenberg.length(second);
    // If the second time removes most of the image, that was only rounding: the basis is whole.
    double length = removed < 0.9 * norm ? norm * Math.sqrt(1 - Math.pow(removed / norm, 2)) : 0;
    int size = dimension();
    Complex[] column = new Complex[size + 1];
    Arrays.setAll(
        column, i -> i < size ? first.get(i).plus(second.get(i)) : new Complex(length, 0));
    matrix.add(column);
    unfinished =
        job -> {
          subtract(job, second, 8 * epsilon * norm);
          divide(job, size, length);
        };
    return matrix;
  }

  /** Takes its overlaps with the basis out of the vector that follows that. */
  private void subtract(Job job, List<Complex> overlaps, double negligible) {
    for (int i = 0; i < overlaps.size(); i++) {
      if (overlaps.get(i).abs() > negligible) {
        TensorOp minus = times(overlaps.get(i).times(-1)).withBeta(1);
        vectors.get(overlaps.size()).assignIn(job, minus, vectors.get(i));
      }
    }
  }

  private void divide(Job job, int vector, double norm) {
    job.launch(
        Elementwise.scale(vectors.get(vector).data, new Complex(norm == 0 ? 0 : 1 / norm, 0)));
  }

  private void combine(Job job, List<Complex> coefficients, double factor, DeviceTensor target) {
    for (int i = 0; i < coefficients.size(); i++) {
      TensorOp term = times(coefficients.get(i).times(factor));
      target.assignIn(job, term.withBeta(i == 0 ? 0 : 1), vectors.get(i));
    }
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
