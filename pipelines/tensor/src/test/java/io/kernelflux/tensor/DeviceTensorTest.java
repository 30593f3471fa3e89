package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.CROSS;
import static io.kernelflux.tensor.Fixtures.HALF;
import static io.kernelflux.tensor.Fixtures.SPINS;
import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static io.kernelflux.tensor.Symmetry.U1;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.LeaseException;
import io.kernelflux.Leases;
import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class DeviceTensorTest {
  private static final SymmetricTensor HOST = SymmetricTensor.random(square(SPINS, 2), FLOAT64, 1);
  private static final TensorOp BACK = TensorOp.permute(legs(1, 3), legs(0, 2));

  private final TestDevice kit =
      TestDevice.open(DeviceOptions.defaults().withMemoryLimit(16 << 20));
  private final Tensors tensors = Tensors.on(kit.device());

  /** Fails on a leak. */
  @AfterEach
  void close() {
    kit.close();
  }

  @Test
  void aStepOfANetworkStaysOnTheDeviceAndItsIntermediatesAreFreed() {
    TensorOp square =
        TensorOp.contract(legs(2, 3), legs(0, 1), legs(0, 1), legs(2, 3), legs(0, 1), legs(2, 3))
            .withConjugated(true, false);
    TensorOp trace = TensorOp.trace(legs(0, 1), legs(2, 3), legs(), legs());

    SymmetricTensor scalar =
        await(
            tensors.using(
                HOST,
                x ->
                    x.apply(CROSS)
                        .flatMap(y -> y.apply(square, y))
                        .flatMap(z -> z.apply(trace))
                        .flatMap(DeviceTensor::download)));

    assertThat(kit.device().statistics().bytesDownloaded()).isEqualTo(Double.BYTES);
    assertThat(Math.sqrt(scalar.get(0).re())).isCloseTo(await(tensors.norm(HOST)), within(1e-12));
  }

  @Test
  void refillingAnArrayChangesNoTensorThatWasMadeOfIt() {
    double[] data = HOST.data();
    Mono<SymmetricTensor> back =
        tensors.using(SymmetricTensor.of(HOST.space(), FLOAT64, data), DeviceTensor::download);

    StepVerifier.create(back.doOnSubscribe(unused -> Arrays.fill(data, 7)))
        .expectNext(HOST)
        .verifyComplete();
  }

  @Test
  void aChainRunsInOrderAndNothingRunsBeforeSubscription() {
    DeviceTensor x = await(tensors.upload(HOST));
    DeviceTensor y = await(tensors.zeros(await(tensors.prepare(CROSS, HOST.space())), FLOAT64));
    Mono<Void> doubling =
        tensors.run(List.of(Assignment.of(y, CROSS, x), Assignment.of(x, BACK.withBeta(1), y)));
    assertThat(kit.launches()).isZero();

    await(doubling.then(doubling).then(x.scale(0.25)));

    assertClose(await(x.download()), HOST);
    await(Mono.when(x.close(), y.close()));
  }

  @Test
  void aChainWithABadStepChangesNothing() {
    DeviceTensor x = await(tensors.upload(HOST));
    DeviceTensor y = await(tensors.zeros(HOST.space(), FLOAT64));

    StepVerifier.create(
            tensors.run(
                List.of(Assignment.of(x, TensorOp.identity(), y), Assignment.of(y, CROSS, x))))
        .verifyError(IllegalArgumentException.class);

    assertThat(await(x.download())).isEqualTo(HOST);
    await(Mono.when(x.close(), y.close()));
  }

  @Test
  void aRunningPermuteSharesItsSourceAndHoldsItsDestination() {
    DeviceTensor x = await(tensors.upload(HOST));
    DeviceTensor y = await(x.apply(CROSS));
    kit.holdLaunches();
    Disposable running = y.assign(CROSS.withAlpha(0), x).subscribe();
    await(kit.heldLaunch());

    StepVerifier.create(y.download().contextWrite(Leases.failFast()))
        .verifyError(LeaseException.class);
    StepVerifier.create(x.scale(2).contextWrite(Leases.failFast()))
        .verifyError(LeaseException.class);
    CompletableFuture<SymmetricTensor> read =
        x.download().contextWrite(Leases.failFast()).toFuture();
    running.dispose();
    kit.release();

    assertThat(read.join()).isEqualTo(HOST);
    assertThat(await(y.norm())).as("a cancelled operation that has begun is finished").isZero();
    await(Mono.when(x.close(), y.close()));
  }

  @Test
  void aResultThatNobodyWaitsForIsFreed() {
    DeviceTensor x = await(tensors.withPlanCache(PlanCache.withLimit(0)).upload(HOST));
    kit.holdLaunches();

    StepVerifier.create(x.apply(CROSS)).then(() -> await(kit.heldLaunch())).thenCancel().verify();

    kit.release();
    await(x.close());
    Leaks.assertNone(kit.device());
  }

  @Test
  void aFaultMarksTheDestinationUntilItIsOverwritten() {
    DeviceTensor x = await(tensors.upload(HOST));
    DeviceTensor y = await(tensors.upload(HOST));
    kit.failNextLaunch("add");

    StepVerifier.create(y.add(1, x)).verifyError(DeviceException.class);

    StepVerifier.create(y.download()).verifyError(DeviceException.class);
    assertThat(await(y.overwrite(HOST).then(y.download()))).isEqualTo(HOST);
    await(Mono.when(x.close(), y.close(), y.close()));
    StepVerifier.create(x.apply(CROSS)).verifyError(IllegalStateException.class);
  }

  @Test
  void anExclusiveSectionCanPlanAndAllocate() {
    Mono<Double> norm =
        tensors
            .withPlanCache(PlanCache.withLimit(0))
            .using(
                HOST,
                x -> x.exclusively(x.apply(CROSS).flatMap(y -> x.assign(BACK, y)).then(x.norm())));

    assertThat(await(norm)).isCloseTo(await(tensors.norm(HOST)), within(1e-12));
  }

  @Test
  void aTensorThatTheDeviceCannotHoldIsRefused() {
    StepVerifier.create(tensors.zeros(square(space(TRIVIAL, "0", 2000), 1), FLOAT64))
        .verifyError(DeviceMemoryException.class);
  }

  @Test
  void theIdentityChangesNothing() {
    SymmetricTensor identity = SymmetricTensor.identity(SU2, HOST.space().domain(), COMPLEX128);

    assertClose(await(tensors.apply(TensorOp.compose(), HOST, identity)), HOST);
  }

  /** Such a source is prefetched, and such a group is too large to gather. */
  @Test
  void largeTensorsComeBackFromAPermuteAndItsInverse() {
    Space wide = Space.of(SU2, Map.of("0", 13, "1/2", 9, "1", 11));
    TensorSpace chain = TensorSpace.of(SU2, nCopies(16, HALF), List.of());
    List<Integer> swapped = new ArrayList<>(IntStream.range(0, 16).boxed().toList());
    Collections.swap(swapped, 5, 8);

    assertComesBack(SymmetricTensor.random(square(wide, 2), FLOAT64, 1), CROSS, BACK);
    TensorOp swap = TensorOp.permute(swapped, legs());
    assertComesBack(
        SymmetricTensor.random(chain, COMPLEX128, 1),
        swap.withAlpha(new Complex(0, 1)),
        swap.withAlpha(new Complex(0, -1)));
  }

  static Stream<TensorOp> everyOperation() {
    return Stream.of(
        CROSS,
        TensorOp.braid(legs(1), legs(0, 3, 2), legs(0, 1, 2, 3)),
        TensorOp.transpose(),
        TensorOp.repartition(0),
        TensorOp.twist(legs(0)),
        TensorOp.flip(legs(0, 3)),
        TensorOp.adjoint(),
        TensorOp.identity(),
        TensorOp.compose(),
        TensorOp.contract(legs(0), legs(1, 2, 3), legs(3, 0, 1), legs(2), legs(0), legs(1)),
        TensorOp.trace(legs(1), legs(3), legs(0), legs(2)));
  }

  @ParameterizedTest
  @MethodSource("everyOperation")
  void aTensorWithNoBlocksGivesZeros(TensorOp op) {
    List<Space> side = List.of(Space.of(U1, Map.of("0", 2, "1", 0)), space(U1, "1", 0));
    SymmetricTensor empty = SymmetricTensor.zeros(TensorSpace.of(U1, side, side), FLOAT64);

    SymmetricTensor result =
        await(tensors.apply(op, nCopies(op.operands(), empty).toArray(SymmetricTensor[]::new)));

    assertThat(empty.data()).isEmpty();
    assertThat(result).isEqualTo(SymmetricTensor.zeros(result.space(), FLOAT64));
    StepVerifier.create(tensors.using(empty, x -> x.scale(2).then(x.norm())))
        .expectNext(0.0)
        .verifyComplete();
    assertThat(empty.toDense().shape()).containsExactly(2, 0, 2, 0);
  }

  private void assertComesBack(SymmetricTensor source, TensorOp there, TensorOp back) {
    SymmetricTensor moved = await(tensors.apply(there, source));
    assertThat(moved.data()[5]).isNotEqualTo(source.data()[5]);
    assertClose(await(tensors.apply(back, moved)), source);
  }
}
