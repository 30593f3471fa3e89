package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.CROSS;
import static io.kernelflux.tensor.Fixtures.HALF;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.COMPLEX64;
import static io.kernelflux.tensor.ScalarType.FLOAT32;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.FIBONACCI;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static io.kernelflux.tensor.Symmetry.U1;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class RefusalsTest {
  private static final TestDevice KIT = TestDevice.open();
  private static final Tensors TENSORS = Tensors.on(KIT.device());
  private static final SymmetricTensor SPIN = zeros(square(HALF, 2));
  private static final SymmetricTensor ANYON = zeros(square(space(FIBONACCI, "tau", 1), 2));
  private static final List<Integer> NONE = List.of();

  @AfterAll
  static void close() {
    KIT.close();
  }

  static Stream<Arguments> unsuitableLists() {
    return Stream.of(
        refused(
            TensorOp.permute(legs(0, 4), legs(2, 3)),
            SPIN,
            "\"codomain\" names leg 4, but they are 0 to 3"),
        refused(TensorOp.permute(legs(0, 1), legs(-1, 3)), SPIN, "\"domain\" names leg -1"),
        refused(TensorOp.permute(legs(0, 0), legs(2, 3)), SPIN, "\"codomain\" names leg 0 twice"),
        refused(
            TensorOp.permute(legs(0, 1), legs(1, 3)),
            SPIN,
            "\"codomain\" and \"domain\" both name leg 1"),
        refused(TensorOp.permute(legs(0, 1), legs(3)), SPIN, "leg 2 is missing"),
        refused(
            TensorOp.braid(legs(0, 1), legs(2, 3), legs(1, 2)),
            SPIN,
            "\"levels\" must have one number for each of the 4 legs"),
        refused(
            TensorOp.braid(legs(1, 0), legs(2, 3), legs(7, 7, 1, 2)),
            ANYON,
            "Legs 0 and 1 cross, but \"levels\" gives both 7"),
        refused(CROSS, ANYON, "Use braid"),
        refused(
            TensorOp.transpose(legs(1, 0), legs(2, 3)),
            SPIN,
            "cyclic order, [0, 1, 3, 2], but \"codomain\""),
        refused(
            TensorOp.repartition(5),
            SPIN,
            "\"codomainRank\" must be from 0 to the number of legs, 4"),
        refused(TensorOp.twist(legs(4)), SPIN, "\"legs\" names leg 4"),
        refused(TensorOp.flip(legs(1, 1)), SPIN, "\"legs\" names leg 1 twice"),
        refused(
            TensorOp.trace(legs(0), legs(1), legs(2), legs(3)),
            SPIN,
            "leg 0 is {1/2: 1} and leg 1 is {1/2: 1}"),
        refused(
            TensorOp.trace(legs(0, 1), legs(2), NONE, legs(3)),
            SPIN,
            "\"traceA\" and \"traceB\" are joined leg by leg"),
        refused(
            TensorOp.trace(legs(0), legs(2), legs(1), legs(3)),
            ANYON,
            "trace, which is undefined for the anyons"),
        refused(CROSS.withBeta(1), SPIN, "\"beta\" is not 0, but there is no dst"),
        refused(TensorOp.compose(), SPIN, "takes two tensors, but was given 1"));
  }

  static Stream<Arguments> unsuitableTensors() {
    SymmetricTensor other =
        zeros(TensorSpace.of(SU2, List.of(HALF, HALF.dual()), nCopies(2, HALF)));
    TensorOp join =
        TensorOp.contract(
            legs(1, 2, 3), legs(0), legs(1), legs(0, 2, 3), legs(0, 1, 2), legs(3, 4, 5));
    TensorOp lacking =
        TensorOp.contract(legs(0, 1), legs(2, 3), legs(0, 1), legs(2, 3), legs(0, 1), legs(2));
    TensorOp same = TensorOp.identity();
    return Stream.of(
        arguments(TENSORS.apply(TensorOp.compose(), SPIN, ANYON), "A has SU2 and B has Fibonacci"),
        arguments(
            TENSORS.apply(TensorOp.compose(), SPIN, other),
            "leg 3 of A is {1/2: 1} and leg 1 of B is {1/2: 1}*"),
        arguments(
            TENSORS.apply(join, SPIN, SPIN), "leg 0 of A is {1/2: 1} and leg 1 of B is {1/2: 1}"),
        arguments(TENSORS.apply(lacking, SPIN, SPIN), "open position 3 is missing"),
        arguments(TENSORS.apply(join, ANYON, ANYON), "contract, which is undefined for the anyons"),
        arguments(TENSORS.inner(SPIN, other), "leg 1 is {1/2: 1} in A and {1/2: 1}* in B"),
        arguments(TENSORS.inner(SPIN, ANYON), "\"symmetry\" is SU2 in A and Fibonacci in B"),
        arguments(
            TENSORS.inner(SPIN, SPIN.withScalarType(FLOAT32)),
            "\"scalar\" of A is float64 and that of B is float32"),
        arguments(
            TENSORS.applyTo(other, same, SPIN),
            "leg 1 is {1/2: 1} in the result and {1/2: 1}* in dst"),
        arguments(
            TENSORS.applyTo(SPIN, TensorOp.repartition(1), SPIN),
            "legs in \"codomain\" is 1 in the result and 2 in dst"),
        arguments(
            TENSORS.applyTo(SPIN, same, SPIN.withScalarType(COMPLEX128)),
            "\"scalar\" of dst is float64"),
        arguments(TENSORS.applyTo(SPIN, same.withBeta(Complex.ONE), SPIN), "The result is complex"),
        arguments(TENSORS.applyTo(ANYON, TensorOp.twist(NONE), ANYON), "The result is complex"),
        arguments(TENSORS.using(SPIN, x -> x.scale(new Complex(0, 1))), "The result is complex"),
        arguments(TENSORS.using(SPIN, x -> x.assign(same, x)), "dst is also a source"),
        arguments(
            TENSORS.using(SPIN, x -> x.overwrite(SPIN.withScalarType(FLOAT32))),
            "Use withScalarType"));
  }

  static Stream<Arguments> hugeSpaces() {
    List<Integer> all = IntStream.range(0, 34).boxed().toList();
    List<Integer> turned = IntStream.rangeClosed(1, 20).mapToObj(leg -> leg % 20).toList();
    SymmetricTensor vector =
        zeros(TensorSpace.of(TRIVIAL, List.of(space(TRIVIAL, "0", 50_000)), List.of()));
    TensorOp outer = TensorOp.contract(legs(0), NONE, NONE, legs(0), legs(0), legs(1));
    return Stream.of(
        arguments(
            TENSORS.zeros(square(space(TRIVIAL, "0", Integer.MAX_VALUE), 32), FLOAT64),
            "a tensor holds at most"),
        arguments(
            TENSORS.zeros(square(space(TRIVIAL, "0", 40_000), 1), COMPLEX64),
            "1,600,000,000 elements"),
        arguments(TENSORS.apply(outer, vector, vector), "2,500,000,000 elements"),
        arguments(
            TENSORS.prepare(TensorOp.permute(all, NONE), square(HALF, 17)),
            "129,644,790 pairs of fusion trees"),
        arguments(
            TENSORS.prepare(TensorOp.permute(turned, NONE), square(HALF, 10)),
            "recoupling matrices of"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource({"unsuitableLists", "unsuitableTensors", "hugeSpaces"})
  void theMessageNamesTheCauseAndNothingIsLaunched(Mono<?> operation, String words) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            e ->
                assertThat(e)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(words));

    assertThat(KIT.launches()).isZero();
  }

  @Test
  void whatWouldLoseMeaningOnTheHostIsThrown() {
    assertThatIllegalArgumentException().isThrownBy(ANYON::toDense).withMessageContaining("anyons");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SPIN.withScalarType(COMPLEX64).withScalarType(FLOAT64))
        .withMessageContaining("imaginary");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SymmetricTensor.of(SPIN.space(), COMPLEX128, 1, 2))
        .withMessageContaining("are 4 numbers, but the data has 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TensorSpace.of(U1, List.of(space(U1, "1", 1)), List.of(HALF)))
        .withMessageContaining("Leg 1 has the symmetry SU2");
  }

  private static Arguments refused(TensorOp op, SymmetricTensor source, String words) {
    return arguments(TENSORS.apply(op, source), words);
  }

  private static SymmetricTensor zeros(TensorSpace space) {
    return SymmetricTensor.zeros(space, FLOAT64);
  }
}
