package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Symmetry.U1;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Products that go to BLAS, against the same sums in plain Java. */
class LargeProductsTest {
  private final Device device = Devices.jvm(DeviceOptions.defaults().withThreads(3));

  @AfterEach
  void close() {
    await(device.close());
  }

  /** Sector 0 is cut into tiles, 1 is tiny, 2 is deep, 3 is tall, and B lacks 4. */
  @ParameterizedTest
  @CsvSource({
    "FLOAT64, FLOAT64",
    "FLOAT32, FLOAT32",
    "COMPLEX128, COMPLEX128",
    "FLOAT64, COMPLEX128",
    "COMPLEX64, FLOAT32"
  })
  void everyTileIsUpdatedOnce(ScalarType leftType, ScalarType rightType) {
    Space rows = Space.of(U1, Map.of("0", 261, "1", 2, "2", 3, "3", 1030, "4", 9));
    Space inner = Space.of(U1, Map.of("0", 5, "1", 3, "2", 1100, "3", 2));
    Space columns = Space.of(U1, Map.of("0", 259, "1", 1, "2", 5, "3", 3, "4", 9));
    ScalarType type = leftType.isComplex() ? leftType : rightType;
    SymmetricTensor a = random(rows, inner, leftType);
    SymmetricTensor b = random(inner, columns, rightType);
    SymmetricTensor old = random(rows, columns, type);
    Complex alpha = new Complex(0.5, type.isComplex() ? -1 : 0);
    TensorOp op =
        type.isComplex()
            ? TensorOp.compose().withAlpha(alpha)
            : TensorOp.compose().withAlpha(alpha.re());

    SymmetricTensor c = await(Tensors.on(device).applyTo(old, op.withBeta(2), a, b));

    double worst = 0;
    for (int sector = 0; sector < 5; sector++) {
      Subblock block = c.space().subblocks().get(sector);
      int m = block.shape().get(0);
      int k = inner.degeneracies().getOrDefault(block.coupled(), 0);
      int left = k == 0 ? 0 : a.space().subblocks().get(sector).offset();
      int right = k == 0 ? 0 : b.space().subblocks().get(sector).offset();
      for (int i = 0; i < m * block.shape().get(1); i++) {
        Complex excess =
            old.get(block.offset() + i).times(2).plus(c.get(block.offset() + i).times(-1));
        for (int j = 0; j < k; j++) {
          excess =
              excess.plus(
                  alpha.times(a.get(left + i % m + m * j)).times(b.get(right + j + k * (i / m))));
        }
        worst = Math.max(worst, excess.abs());
      }
    }
    assertThat(worst).isLessThan(type.isSinglePrecision() ? 1e-3 : 1e-11);
  }

  private static SymmetricTensor random(Space to, Space from, ScalarType type) {
    return SymmetricTensor.random(
        TensorSpace.of(U1, List.of(to), List.of(from)), type, from.hashCode());
  }
}
