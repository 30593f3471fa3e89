package io.kernelflux.opencl.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallsTest {
  @BeforeEach
  void loadJocl() {
    TestDevice.require();
  }

  @ParameterizedTest
  @ValueSource(ints = {CL.CL_MEM_OBJECT_ALLOCATION_FAILURE, CL.CL_OUT_OF_HOST_MEMORY})
  void runningOutOfMemoryHasItsOwnType(int code) {
    assertThatThrownBy(() -> Calls.check("clFinish", () -> code))
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageContainingAll("clFinish", CL.stringFor_errorCode(code));
  }

  @Test
  void aLinkageErrorBecomesADeviceException() {
    IntSupplier unlinked =
        () -> {
          throw new UnsatisfiedLinkError();
        };

    assertThatThrownBy(() -> Calls.check("clFlush", unlinked))
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("lacks clFlush");
  }
}
