package io.kernelflux.tensor.internal.dense;

import io.kernelflux.DeviceScope;
import io.kernelflux.internal.vendor.VendorLapack;
import io.kernelflux.internal.vendor.VendorLapack.Answer;
import io.kernelflux.internal.vendor.VendorLapack.Problem;
import io.kernelflux.internal.vendor.VendorLapack.Routine;
import io.kernelflux.tensor.internal.Vendor;
import io.kernelflux.tensor.internal.dense.Lapack.Factors;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The factorizations of {@link Lapack} that a device's vendor offers, with the same results. */
public record DeviceLapack(DeviceScope scope) {
  /** Whether the block is large enough to gain, and there is a library that can take it. */
  public boolean takes(DenseMatrix matrix) {
    Vendor vendor = Vendor.of(scope.device());
    int longer = Math.max(matrix.rows, matrix.columns);
    return Math.min(matrix.rows, matrix.columns) >= vendor.thresholds().factorizedSide()
        && vendor.lapack().filter(library -> longer <= library.longestSide()).isPresent();
  }

  /** The thin SVD. */
  public Mono<Factors> svd(DenseMatrix matrix) {
    if (matrix.rows < matrix.columns) {
      return svd(matrix.adjoint())
          .map(tall -> new Factors(tall.right.adjoint(), tall.left.adjoint(), tall.values));
    }
    return run(
        Routine.SVD,
        matrix,
        (answer, scale) ->
            new Factors(
                like(matrix, matrix.rows, answer.left()),
                like(matrix, matrix.columns, answer.right()),
                times(scale, answer.values())));
  }

  public Mono<Factors> qr(DenseMatrix matrix) {
    return run(
        Routine.QR,
        matrix,
        (answer, scale) ->
            Lapack.uniqueQr(
                like(matrix, matrix.rows, answer.left()),
                like(matrix, matrix.rows, times(scale, answer.right()))));
  }

  public Mono<Factors> eigh(DenseMatrix matrix) {
    return run(
        Routine.EIGH,
        matrix,
        (answer, scale) -> {
          DenseMatrix v = like(matrix, matrix.rows, answer.left());
          return new Factors(v, v.adjoint(), times(scale, answer.values()));
        });
  }

  /**
   * LAPACK guards against overflow and underflow, which a vendor need not. So the library gets the
   * matrix divided by a power of two, with its largest number near 1.
   */
  private Mono<Factors> run(
      Routine routine, DenseMatrix matrix, BiFunction<Answer, Double, Factors> factors) {
    VendorLapack library = Vendor.of(scope.device()).lapack().orElseThrow();
    Problem problem = new Problem(routine, matrix.rows, matrix.columns, matrix.complex);
    double scale = Math.scalb(1.0, Math.getExponent(matrix.largest()));
    double[] scaled = times(1 / scale, matrix.numbers);
    return scope
        .<Integer>submit(job -> library.workspace(job, problem))
        .flatMap(size -> scope.<Answer>submit(job -> library.factorize(job, problem, size, scaled)))
        .publishOn(Schedulers.boundedElastic())
        .filter(DeviceLapack::isSound)
        .switchIfEmpty(Mono.error(() -> BlockException.notConverged(library.name())))
        .map(answer -> factors.apply(answer, scale));
  }

  private static boolean isSound(Answer answer) {
    return answer.converged()
        && Stream.of(answer.left(), answer.values(), answer.right())
            .allMatch(numbers -> Arrays.stream(numbers).allMatch(Double::isFinite));
  }

  private static DenseMatrix like(DenseMatrix matrix, int rows, double[] numbers) {
    return new DenseMatrix(rows, matrix.complex, numbers);
  }

  private static double[] times(double factor, double[] numbers) {
    return Arrays.stream(numbers).map(number -> factor * number).toArray();
  }
}
