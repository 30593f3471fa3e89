package io.kernelflux.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HeisenbergRingTest {
  private final Device device = Devices.jvm();

  @AfterEach
  void close() {
    device.close().block();
  }

  /** Spins, and their energy. That of six is -(2 + √13)/2. */
  static double[][] rings() {
    return new double[][] {{4, -2}, {6, -1 - Math.sqrt(13) / 2}, {12, HeisenbergRing.KNOWN_ENERGY}};
  }

  @ParameterizedTest
  @MethodSource("rings")
  void findsTheKnownEnergy(double[] ring) {
    assertThat(new HeisenbergRing((int) ring[0]).groundStateEnergy(device).block())
        .isCloseTo(ring[1], within(1e-9));
  }
}
