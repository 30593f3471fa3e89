package io.kernelflux.cuda.internal;

import static jcuda.driver.CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED;
import static jcuda.driver.CUresult.CUDA_ERROR_ECC_UNCORRECTABLE;
import static jcuda.driver.CUresult.CUDA_ERROR_NVLINK_UNCORRECTABLE;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.DeviceLostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CudaErrorsTest {
  @ParameterizedTest
  @ValueSource(
      ints = {
        CUDA_ERROR_ECC_UNCORRECTABLE,
        CUDA_ERROR_NVLINK_UNCORRECTABLE,
        CUDA_ERROR_CONTEXT_IS_DESTROYED
      })
  void failedHardwareOrAResetLosesTheDevice(int code) {
    assertThatExceptionOfType(DeviceLostException.class)
        .isThrownBy(() -> CudaErrors.requireSuccess("cuEventQuery", code))
        .withMessageContainingAll("cuEventQuery", "(" + code + ")", "data is lost");
  }
}
