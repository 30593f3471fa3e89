package io.kernelflux.tensor;

import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.Symmetry.SU2;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** What the tests share. */
final class Fixtures {
  static final Space HALF = space(SU2, "1/2", 1);
  static final Space SPINS = Space.of(SU2, Map.of("0", 2, "1/2", 3, "1", 2));
  static final TensorOp CROSS = TensorOp.permute(legs(2, 0), legs(3, 1));

  private Fixtures() {}

  static Space space(Symmetry symmetry, String label, int degeneracy) {
    return Space.of(symmetry, Map.of(label, degeneracy));
  }

  /** Maps that many copies of a space to as many. */
  static TensorSpace square(Space space, int legs) {
    return TensorSpace.of(space.symmetry(), nCopies(legs, space), nCopies(legs, space));
  }

  static List<Integer> legs(Integer... legs) {
    return List.of(legs);
  }

  static <T> T await(Mono<T> result) {
    return result.block(Duration.ofMinutes(1));
  }

  static void assertClose(SymmetricTensor actual, SymmetricTensor expected) {
    assertThat(actual.space()).isEqualTo(expected.space());
    assertClose(
        actual.withScalarType(COMPLEX128).data(), expected.withScalarType(COMPLEX128).data());
  }

  static void assertClose(double[] actual, double[] expected) {
    assertThat(actual.length).isEqualTo(expected.length);
    IntStream all = IntStream.range(0, actual.length);
    assertThat(all.filter(i -> !(Math.abs(actual[i] - expected[i]) < 1e-11)).limit(5))
        .as("the first numbers that differ")
        .isEmpty();
  }
}
