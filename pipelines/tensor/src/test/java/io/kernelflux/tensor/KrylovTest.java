package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.HALF;
import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.testkit.TestDevice;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class KrylovTest {
  private static final int N = 40;
  private static final Space LINE = space(TRIVIAL, "0", N);
  private static final TensorSpace VECTORS = TensorSpace.of(TRIVIAL, List.of(LINE), List.of());

  /** Hopping along a path, whose eigenvalues are 2 cos(k π / (N + 1)). */
  private static final SymmetricTensor PATH = matrix((i, j) -> Math.abs(i - j) == 1 ? 1 : 0);

  private static final SymmetricTensor SHIFT = matrix((i, j) -> i == j + 1 ? 1 : 0);
  private static final double LOWEST = -2 * Math.cos(Math.PI / (N + 1));

  private final TestDevice kit = TestDevice.open();
  private final Tensors tensors = Tensors.on(kit.device());

  /** Fails on a leak. */
  @AfterEach
  void close() {
    kit.close();
  }

  @ParameterizedTest
  @EnumSource(ScalarType.class)
  void theLowestEigenvectorIsFoundAcrossRestarts(ScalarType type) {
    double accuracy = type.isSinglePrecision() ? 1e-4 : 1e-8;
    SymmetricTensor guess = SymmetricTensor.random(VECTORS, type, 1);

    SymmetricTensor found =
        after(
            PATH,
            guess,
            (krylov, x) ->
                krylov
                    .withDimension(20)
                    .lowest(x)
                    .doOnNext(
                        estimate -> {
                          assertThat(estimate.value()).isCloseTo(LOWEST, within(accuracy));
                          assertThat(estimate.applications()).isGreaterThan(20);
                        }));

    for (int i = 0; i < N; i++) {
      assertThat(found.get(i).abs()).isCloseTo(Math.abs(mode(N, i)), within(10 * accuracy));
    }
  }

  @Test
  void aSpaceSmallerThanTheBasisIsSolvedExactly() {
    SymmetricTensor exchange = SpinOperators.of(SU2, 1).exchange();

    SymmetricTensor found =
        after(
            exchange,
            SymmetricTensor.random(exchange.space(), FLOAT64, 1),
            (krylov, x) -> krylov.withTolerance(0).lowest(x));

    assertClose(Arrays.stream(found.data()).map(Math::abs).toArray(), new double[] {1, 0, 0});
  }

  /** Its image is only rounding, as for the ground state of a frustration-free Hamiltonian. */
  @ParameterizedTest
  @EnumSource(ScalarType.class)
  void aGuessThatIsAnEigenvectorOfZeroIsKept(ScalarType type) {
    SymmetricTensor guess = SymmetricTensor.random(VECTORS, type, 1);
    SymmetricTensor beside = await(tensors.asMatrix(guess).leftNull());
    SymmetricTensor back = await(tensors.apply(TensorOp.adjoint(), beside));
    SymmetricTensor projector = await(tensors.apply(TensorOp.compose(), beside, back));

    SymmetricTensor found = after(projector, guess, Krylov::lowest);

    assertThat(await(tensors.inner(found, guess)).abs())
        .isCloseTo(await(tensors.norm(guess)), within(1e-5));
  }

  @Test
  void aLongEvolutionTurnsEachModeByItsEnergy() {
    double time = 60;

    SymmetricTensor evolved =
        after(
            PATH,
            first(COMPLEX128),
            (krylov, x) -> krylov.withDimension(16).exponential(new Complex(0, -time), x));

    for (int i = 0; i < N; i++) {
      Complex difference = evolved.get(i);
      for (int k = 1; k <= N; k++) {
        Complex phase = Complex.phase(-time * 2 * Math.cos(k * Math.PI / (N + 1)));
        difference = difference.plus(phase.times(-mode(k, i) * mode(k, 0)));
      }
      assertThat(difference.abs()).isLessThan(1e-9);
    }
  }

  @Test
  void theExponentialOfAShiftHasTheTermsOfTheSeries() {
    SymmetricTensor result =
        after(
            SHIFT,
            first(FLOAT64),
            (krylov, x) -> krylov.withTolerance(1e-14).withDimension(12).exponential(2, x));

    double[] terms = new double[N];
    Arrays.setAll(terms, i -> i == 0 ? 1 : terms[i - 1] * 2 / i);
    assertClose(result.data(), terms);
  }

  @Test
  void theExponentialOfZeroOrOfNothingChangesNothing() {
    SymmetricTensor zeros = SymmetricTensor.zeros(VECTORS, FLOAT64);
    SymmetricTensor empty =
        SymmetricTensor.zeros(TensorSpace.of(SU2, List.of(HALF), List.of()), FLOAT64);

    assertClose(
        after(PATH, first(FLOAT64), (krylov, x) -> krylov.exponential(0, x)), first(FLOAT64));
    assertClose(after(PATH, zeros, (krylov, x) -> krylov.exponential(1, x)), zeros);
    assertClose(after(PATH, empty, (krylov, x) -> krylov.exponential(1, x)), empty);
  }

  @Test
  void aFailureLeavesTheTensorAsItWas() {
    assertFails(
        PATH,
        first(FLOAT64),
        (krylov, x) -> krylov.withTolerance(1e-3).exponential(400, x),
        "Infinity");
    assertFails(SHIFT, first(FLOAT64), Krylov::lowest, "not Hermitian");
    assertFails(
        PATH,
        first(COMPLEX128),
        (unused, x) ->
            Krylov.of((in, out) -> out.assign(TensorOp.identity().withAlpha(new Complex(0, 1)), in))
                .lowest(x),
        "not Hermitian");
    assertFails(PATH, SymmetricTensor.zeros(VECTORS, FLOAT64), Krylov::lowest, "must not be 0");
    assertFails(matrix((i, j) -> Double.NaN), first(FLOAT64), Krylov::lowest, "norm NaN");
    assertFails(
        PATH, first(FLOAT64), (krylov, x) -> krylov.withLimit(3).lowest(x), "After 3 applications");
    assertFails(
        PATH,
        first(FLOAT64),
        (krylov, x) -> krylov.withLimit(3).exponential(1, x),
        "After 3 applications");
    assertFails(
        PATH, first(FLOAT64), (krylov, x) -> krylov.exponential(Complex.ONE, x), "is complex");
  }

  @Test
  void improvingStopsAtTheLimit() {
    after(
        PATH,
        first(FLOAT64),
        (krylov, x) ->
            krylov
                .withLimit(3)
                .improve(x)
                .doOnNext(
                    estimate -> {
                      assertThat(estimate.value()).isCloseTo(-Math.sqrt(2), within(1e-14));
                      assertThat(estimate.residual()).isCloseTo(0.5, within(1e-14));
                    }));
  }

  @Test
  void aCancelStopsBetweenIterationsAndFreesTheBasis() {
    AtomicInteger applications = new AtomicInteger();
    Sinks.One<Boolean> enough = Sinks.one();

    SymmetricTensor left =
        await(
            tensors.using(
                PATH,
                a ->
                    tensors.using(
                        first(FLOAT64),
                        x ->
                            Krylov.of(
                                    (in, out) -> {
                                      if (applications.incrementAndGet() == 3) {
                                        enough.emitValue(true, Sinks.EmitFailureHandler.FAIL_FAST);
                                      }
                                      return out.assign(TensorOp.compose(), a, in);
                                    })
                                .lowest(x)
                                .takeUntilOther(enough.asMono())
                                .then(x.download()))));

    assertThat(left).isEqualTo(first(FLOAT64));
    assertThat(applications).hasValue(3);
  }

  private void assertFails(
      SymmetricTensor matrix,
      SymmetricTensor vector,
      BiFunction<Krylov, DeviceTensor, Mono<?>> method,
      String message) {
    SymmetricTensor left =
        after(
            matrix,
            vector,
            (krylov, x) ->
                method
                    .apply(krylov, x)
                    .materialize()
                    .doOnNext(
                        signal -> assertThat(signal.getThrowable()).hasMessageContaining(message)));
    assertThat(left).isEqualTo(vector);
  }

  /** What a method leaves in a vector. */
  private SymmetricTensor after(
      SymmetricTensor matrix,
      SymmetricTensor vector,
      BiFunction<Krylov, DeviceTensor, Mono<?>> method) {
    return await(
        tensors.using(
            matrix.withScalarType(vector.scalarType()),
            a ->
                tensors.using(
                    vector,
                    x ->
                        method
                            .apply(Krylov.of((in, out) -> out.assign(TensorOp.compose(), a, in)), x)
                            .then(x.download()))));
  }

  private static double mode(int k, int site) {
    return Math.sqrt(2.0 / (N + 1)) * Math.sin(k * (site + 1) * Math.PI / (N + 1));
  }

  private static SymmetricTensor first(ScalarType type) {
    return SymmetricTensor.isometry(VECTORS, type);
  }

  private static SymmetricTensor matrix(ToDoubleBiFunction<Integer, Integer> element) {
    return SymmetricTensor.of(
        square(LINE, 1),
        FLOAT64,
        IntStream.range(0, N * N).mapToDouble(i -> element.applyAsDouble(i % N, i / N)).toArray());
  }
}
