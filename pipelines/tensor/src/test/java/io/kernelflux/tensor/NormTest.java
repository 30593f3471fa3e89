package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NormTest {
  private static final Device DEVICE = Devices.jvm();
  private static final Tensors TENSORS = Tensors.on(DEVICE);

  @AfterAll
  static void close() {
    DEVICE.close().block();
  }

  @ParameterizedTest
  @EnumSource(ScalarType.class)
  void scalesWithItsElementsOverTheirWholeRange(ScalarType type) {
    List<Space> legs = List.of(Space.of(Symmetry.SU2, Map.of("0", 13, "1/2", 3, "2", 1)));
    TensorSpace space = TensorSpace.of(Symmetry.SU2, legs, legs);
    SymmetricTensor plain = SymmetricTensor.random(space, type, 1);
    double norm = Math.sqrt(await(TENSORS.inner(plain, plain)).re());
    int range = type.isSinglePrecision() ? 125 : 1000;

    for (int power = -range; power <= range; power += range / 25) {
      double scale = Math.scalb(1.0, power);
      double[] data = Arrays.stream(plain.data()).map(each -> each * scale).toArray();

      assertThat(await(TENSORS.using(SymmetricTensor.of(space, type, data), DeviceTensor::norm)))
          .isCloseTo(norm * scale, withinPercentage(type.isSinglePrecision() ? 1e-4 : 1e-12));
    }
  }

  @Test
  void addsPartsOfAnyMagnitudes() {
    assertThat(normOf(3e200, 1e-200, 4e200)).isCloseTo(5e200, withinPercentage(1e-12));
    assertThat(normOf(3e100, 1, 0.4e100))
        .isCloseTo(Math.hypot(3e100, 0.4e100), withinPercentage(1e-12));
    assertThat(normOf(3 * Double.MIN_VALUE, 0, 4 * Double.MIN_VALUE))
        .isEqualTo(5 * Double.MIN_VALUE);
    assertThat(normOf(Double.MAX_VALUE, 1, 0)).isEqualTo(Double.MAX_VALUE);
    assertThat(normOf(0, 0, 0)).isZero();
    assertThat(normOf(1e300, Double.NEGATIVE_INFINITY, 1)).isInfinite();
    assertThat(normOf(1e300, Double.NaN, 0)).isNaN();
  }

  @Test
  void aNumberBeyondSinglePrecisionIsRefusedAndNotMadeInfinite() {
    SymmetricTensor huge =
        SymmetricTensor.of(square(space(Symmetry.TRIVIAL, "0", 1), 1), FLOAT64, 1e200);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> huge.withScalarType(ScalarType.FLOAT32))
        .withMessageContaining("Element 0 has 1.0E200, which is too large");
  }

  /** Puts three elements far apart among zeros, so that each has a partial sum of its own. */
  private static double normOf(double first, double middle, double last) {
    TensorSpace space = square(space(Symmetry.TRIVIAL, "0", 400), 1);
    double[] data = new double[space.size()];
    data[0] = first;
    data[data.length / 2] = middle;
    data[data.length - 1] = last;
    return await(TENSORS.norm(SymmetricTensor.of(space, FLOAT64, data)));
  }
}
