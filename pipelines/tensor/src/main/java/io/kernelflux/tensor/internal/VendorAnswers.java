package io.kernelflux.tensor.internal;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.internal.check.KnownAnswers;
import io.kernelflux.tensor.BlockMatrix;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.internal.Vendor.Thresholds;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Tests each function of a vendor's libraries that the pipeline calls, against the JVM device. The
 * device must be doing nothing else.
 *
 * @param side the libraries get a tall block and a wide one, whose shorter sides are about this
 */
public record VendorAnswers(Device device, int side) {
  /** What a pipeline makes of tensors of a type. The JVM device is at hand for further products. */
  private interface Question {
    Flux<SymmetricTensor> ask(Tensors on, Tensors jvm, ScalarType type);
  }

  public Mono<Void> products() {
    return compare(this::product, ScalarType.values());
  }

  /** Each is done in double precision, whatever the tensor's. */
  public Mono<Void> factorizations() {
    return compare(this::factors, ScalarType.FLOAT64, ScalarType.COMPLEX128);
  }

  private Flux<SymmetricTensor> product(Tensors on, Tensors jvm, ScalarType type) {
    Space last = leg(side + 2, side + 3);
    TensorOp op =
        type.isComplex()
            ? TensorOp.compose().withAlpha(new Complex(0.5, -1)).withBeta(new Complex(2, 3))
            : TensorOp.compose().withAlpha(0.5).withBeta(2);
    SymmetricTensor a = random(rows(), columns(), type);
    return on.applyTo(random(rows(), last, type), op, a, random(columns(), last, type)).flux();
  }

  /** Vectors are unique only up to their phases, which cancel in a product. */
  private Flux<SymmetricTensor> factors(Tensors on, Tensors jvm, ScalarType type) {
    BlockMatrix<SymmetricTensor> a = on.asMatrix(random(rows(), columns(), type));
    SymmetricTensor square = random(rows(), rows(), type);
    TensorOp three = TensorOp.network("a; b, b; c, c; d -> a; d");
    TensorOp sandwich = TensorOp.network("a; b, b; c, conj(d; c) -> a; d");
    return Flux.concat(
        a.qr().flatMapMany(qr -> Flux.just(qr.q(), qr.r())),
        a.svd()
            .flatMapMany(f -> jvm.apply(three, f.u(), f.s(), f.vh()).concatWith(Mono.just(f.s()))),
        jvm.applyTo(square, TensorOp.adjoint().withBeta(1), square)
            .flatMap(hermitian -> on.asMatrix(hermitian).eigh())
            .flatMapMany(
                f -> jvm.apply(sandwich, f.v(), f.d(), f.v()).concatWith(Mono.just(f.d()))));
  }

  private Mono<Void> compare(Question question, ScalarType... types) {
    Function<Tensors, Mono<Void>> withJvm =
        jvm ->
            Flux.just(types)
                .concatMap(
                    type ->
                        Flux.zip(
                            question.ask(Tensors.on(device), jvm, type),
                            question.ask(jvm, jvm, type)))
                .doOnNext(pair -> requireClose(pair.getT1(), pair.getT2()))
                .then();
    return Vendor.of(device)
        .under(
            Thresholds.ofSide(side),
            Mono.usingWhen(
                Devices.open("jvm"), jvm -> withJvm.apply(Tensors.on(jvm)), Device::close));
  }

  private void requireClose(SymmetricTensor actual, SymmetricTensor expected) {
    double tolerance = side * (expected.scalarType().isSinglePrecision() ? 1e-5 : 1e-12);
    KnownAnswers.requireClose(actual.data(), expected.data(), tolerance);
  }

  private Space rows() {
    return leg(2 * side + 1, side);
  }

  private Space columns() {
    return leg(side, side + 7);
  }

  /** Its first sector is too small for the libraries, and puts the others at odd offsets. */
  private static Space leg(int second, int third) {
    return Space.of(Symmetry.U1, Map.of("0", 3, "1", second, "-1", third));
  }

  private static SymmetricTensor random(Space to, Space from, ScalarType type) {
    return SymmetricTensor.random(TensorSpace.of(Symmetry.U1, List.of(to), List.of(from)), type, 1);
  }
}
