package io.kernelflux.internal.choice;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import org.junit.jupiter.api.Test;

class ShapeTest {
  @Test
  void aForcedShapeHoldsForThatDeviceAlone() {
    Device forced = Shape.WIDE.forceOn(Devices.open("jvm").block());
    Device other = Devices.open("jvm").block();
    try {
      assertThat(Shape.of(forced)).isEqualTo(Shape.WIDE);
      assertThat(Shape.of(other)).isEqualTo(Shape.SERIAL);
    } finally {
      forced.close().and(other.close()).block();
    }
  }
}
