package io.kernelflux.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.NativeLibrary;
import io.kernelflux.DeviceUnavailableException;
import org.junit.jupiter.api.Test;

class MissingDriverTest {
  @Test
  void itIsReportedBeforeJCudaCanFailForGood() {
    Throwable absence =
        catchThrowable(() -> NativeLibrary.getInstance(Installation.DRIVER_LIBRARY));
    assumeTrue(absence != null, "This machine has a driver.");

    assertThatExceptionOfType(DeviceUnavailableException.class)
        .isThrownBy(new CudaBackend()::devices)
        .withMessageContainingAll(Installation.DRIVER_LIBRARY, "nvidia.com/drivers")
        .satisfies(error -> assertThat(error.getCause()).hasStackTraceContaining("com.sun.jna"));
  }
}
