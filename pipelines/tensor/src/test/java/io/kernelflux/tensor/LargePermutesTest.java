package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.CROSS;
import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT32;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tensors so large that the serial kernel takes them in slabs, and too large for the dense oracle.
 * A permute acts alike on every degeneracy index, so a tensor with one element in each sub-block,
 * which takes none of those paths, tells what any one element must become.
 */
class LargePermutesTest {
  private static final Device JVM = Devices.jvm();
  private static final Tensors TENSORS = Tensors.on(JVM);

  /** Runs that end in 3, 1 and 2 numbers after their quads, and less than a quad. */
  private static final TensorSpace SPINS = square(spins(15, 13, 6, 2), 2);

  @AfterAll
  static void close() {
    await(JVM.close());
  }

  static Stream<List<Integer>> orders() {
    return Stream.of(legs(2, 0, 3, 1), legs(0, 3, 2, 1), legs(1, 0, 3, 2), legs(3, 2, 0, 1));
  }

  @ParameterizedTest
  @MethodSource("orders")
  void everyElementIsWhatItsTreesMakeOfIt(List<Integer> order) {
    TensorOp op = TensorOp.permute(order.subList(0, 2), order.subList(2, 4)).withAlpha(-1.5);
    SymmetricTensor amplitudes = SymmetricTensor.random(square(spins(1, 1, 1, 1), 2), FLOAT64, 1);

    SymmetricTensor result = apply(op, spread(amplitudes, SPINS, legs(0, 1, 2, 3)));

    assertThat(SPINS.size()).isGreaterThan(1 << 18);
    assertClose(result, spread(apply(op, amplitudes), result.space(), order));
  }

  @Test
  void everyScalarTypeAgrees() {
    SymmetricTensor real = SymmetricTensor.random(SPINS, FLOAT64, 2);
    SymmetricTensor expected = apply(CROSS, real);
    double[] exact = expected.data();
    double[] single = apply(CROSS, real.withScalarType(FLOAT32)).data();

    assertClose(apply(CROSS, real.withScalarType(COMPLEX128)), expected);
    assertThat(IntStream.range(0, exact.length))
        .allMatch(i -> Math.abs(single[i] - exact[i]) < 1e-5);
  }

  private static Space spins(int zero, int half, int one, int threeHalves) {
    return Space.of(Symmetry.SU2, Map.of("0", zero, "1/2", half, "1", one, "3/2", threeHalves));
  }

  private static SymmetricTensor apply(TensorOp op, SymmetricTensor tensor) {
    return await(TENSORS.apply(op, tensor));
  }

  /** Each sub-block's amplitude, times a function of the indices on the source's legs. */
  private static SymmetricTensor spread(
      SymmetricTensor amplitudes, TensorSpace space, List<Integer> sourceLegs) {
    Map<Object, Double> byTrees =
        amplitudes.space().subblocks().stream()
            .collect(toMap(LargePermutesTest::trees, each -> amplitudes.get(each.offset()).re()));
    double[] data = new double[space.size()];
    for (Subblock each : space.subblocks()) {
      double amplitude = requireNonNull(byTrees.get(trees(each)));
      int size = each.shape().stream().reduce(1, (a, b) -> a * b);
      for (int e = 0; e < size; e++) {
        int at = each.offset();
        int digits = 0;
        for (int leg = 0, rest = e; leg < 4; rest /= each.shape().get(leg++)) {
          at += rest % each.shape().get(leg) * each.strides().get(leg);
          digits += (rest % each.shape().get(leg)) << (4 * sourceLegs.get(leg));
        }
        data[at] = amplitude * (1 + digits / 65_536.0);
      }
    }
    return SymmetricTensor.of(space, FLOAT64, data);
  }

  private static Object trees(Subblock subblock) {
    return List.of(subblock.coupled(), subblock.row(), subblock.column());
  }
}
