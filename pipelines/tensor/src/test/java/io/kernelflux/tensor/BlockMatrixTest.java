package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.SPINS;
import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.U1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.tensor.BlockMatrix.Svd;
import io.kernelflux.testkit.Leaks;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** The edges of factorizations: what they refuse, empty and zero tensors, and who owns results. */
class BlockMatrixTest {
  /** Its square has a 1 by 1 block in sector 0, and a 2 by 2 block in sector 1/2. */
  private static final Space SMALL = Space.of(SU2, Map.of("0", 1, "1/2", 2));

  private final Device device = Devices.jvm();
  private final Tensors tensors = Tensors.on(device);

  @AfterEach
  void close() {
    Leaks.assertNone(device);
    await(device.close());
  }

  @Test
  void errorsNameTheSector() {
    assertRefused(small(1, 1, Double.NaN, 0, 1).svd(), "holds NaN");
    assertRefused(small(1, 1, 0, 0, Double.NEGATIVE_INFINITY).qr(), "holds Infinity");
    assertRefused(small(1, 1, 2, 2 + 1e-8, 1).eigh(), "is not Hermitian");
    assertRefused(small(1, 1, 2, 2, 4).inverse(), "is singular");
    assertRefused(small(1, 1, 0, 0, 1e-17).solve(tensor(1, 1, 1, 1, 1)), "condition number");
    assertRefused(small(1, 1, 0, 0, -4).sqrt(), "Make the tensor complex");
    assertRefused(small(1, 0, 0, 1, 0).sqrt(), "no principal square root");
    assertRefused(small(1, 1000, 0, 0, 1).exp(1), "too large for float64");

    TensorSpace wide = TensorSpace.of(SU2, List.of(space(SU2, "0", 1)), List.of(SMALL));
    assertRefused(tensors.asMatrix(SymmetricTensor.of(wide, FLOAT64, 1)).inverse(), "is 0 by 2");
    assertRefused(tensors.asMatrix(SymmetricTensor.of(wide, FLOAT64, 1)).polar(), "is 0 by 2");
  }

  @Test
  void aMultipletIsKeptWholeOrEndsTheKeeping() {
    Svd<SymmetricTensor> svd = await(small(1, 3, 0, 0, 2).svd(Truncation.keeping(3)));

    assertThat(svd.s().space().domain()).containsExactly(space(SU2, "1/2", 1));
    assertThat(svd.s().data()).containsExactly(3);
    assertThat(svd.error()).isCloseTo(Math.sqrt(2 * 2 * 2 + 1), within(1e-14));
    assertThatThrownBy(() -> Truncation.none().withTolerance(Double.NaN))
        .hasMessageContaining("tolerance");
  }

  @Test
  void theErrorOfHugeValuesDoesNotOverflow() {
    assertThat(await(small(1e200, 3e200, 0, 0, 2e200).svd(Truncation.keeping(3))).error())
        .isCloseTo(3e200, within(1e187));
  }

  @Test
  void aComplexTensorHasRootsOfNegativeValues() {
    SymmetricTensor root =
        await(tensors.asMatrix(tensor(-1, 4, 0, 0, 0).withScalarType(COMPLEX128)).sqrt());

    assertClose(root.data(), new double[] {0, 1, 2, 0, 0, 0, 0, 0, 0, 0});
  }

  @Test
  void zerosHaveIsometriesAndAFullNullSpace() {
    BlockMatrix<SymmetricTensor> zero = small(0, 0, 0, 0, 0);
    SymmetricTensor identity = tensor(1, 1, 0, 0, 1);

    assertClose(await(zero.qr()).q(), identity);
    assertClose(await(zero.leftNull()), identity);
    assertClose(await(zero.exp(1)), identity);
    assertClose(await(zero.sqrt()), tensor(0, 0, 0, 0, 0));
    assertThat(await(zero.svd()).s().data()).hasSize(5).containsOnly(0);
    assertThat(await(zero.svd(Truncation.none().withTolerance(0))).s().data()).isEmpty();
  }

  @Test
  void aTensorWithoutBlocksHasEmptyFactors() {
    TensorSpace space = TensorSpace.of(U1, List.of(space(U1, "1", 2)), List.of(space(U1, "0", 3)));
    BlockMatrix<SymmetricTensor> empty = tensors.asMatrix(SymmetricTensor.zeros(space, FLOAT64));

    assertThat(await(empty.svd()).u().space().domain()).containsExactly(Space.of(U1, Map.of()));
    assertThat(await(empty.lq()).q().data()).isEmpty();
    assertThat(await(empty.leftNull()).data()).containsExactly(1, 0, 0, 1);
    assertThat(await(empty.rightNull()).data()).hasSize(9);
  }

  @Test
  void factorsBelongToTheOperandsScopeAndSeeItInItsTurn() {
    SymmetricTensor t = SymmetricTensor.random(square(SPINS, 3), COMPLEX128, 1);

    Mono<SymmetricTensor> values =
        tensors.using(
            t,
            x ->
                Mono.zip(x.asMatrix().svd(), x.scale(0).thenReturn(x))
                    .flatMap(both -> both.getT1().s().download()));

    assertClose(await(values), await(tensors.asMatrix(t).svd()).s());
  }

  @Test
  void aCancelLeavesNothingBehind() {
    SymmetricTensor t = SymmetricTensor.random(square(SPINS, 2), FLOAT64, 1);

    Mono<Integer> cancelled =
        tensors.using(
            t, x -> Mono.firstWithSignal(x.asMatrix().qr().thenReturn(0), x.norm().thenReturn(1)));

    StepVerifier.create(cancelled.repeat(20)).expectNextCount(21).verifyComplete();
  }

  private BlockMatrix<SymmetricTensor> small(double... data) {
    return tensors.asMatrix(tensor(data));
  }

  private static SymmetricTensor tensor(double... data) {
    return SymmetricTensor.of(square(SMALL, 1), FLOAT64, data);
  }

  private static void assertRefused(Mono<?> result, String reason) {
    StepVerifier.create(result)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("sector \"1/2\"", reason));
  }
}
