package io.kernelflux.testkit;

import static io.kernelflux.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LeaksTest {
  private final Device device = Devices.jvm();

  @AfterEach
  void closeDevice() {
    device.close().block();
  }

  @Test
  void anOpenBufferIsALeakUntilItsClosingBegins() {
    DeviceBuffer<long[]> buffer = device.allocate(LONG, 5).block();

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> Leaks.assertNone(device, Duration.ZERO))
        .withMessageContaining("has 40 bytes in use");

    buffer.close().subscribe();
    Leaks.assertNone(device);
  }

  @Test
  void aClosedDeviceCanStillBeChecked() {
    DeviceBuffer<long[]> buffer = device.allocate(LONG, 5).block();
    device.close().block();

    Leaks.assertNone(buffer.device(), Duration.ZERO);
  }
}
