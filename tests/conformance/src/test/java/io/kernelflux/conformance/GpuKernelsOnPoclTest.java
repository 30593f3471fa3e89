package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import reactor.core.publisher.Mono;

class GpuKernelsOnPoclTest extends DeviceFixture implements GpuKernels {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Mono.fromCallable(() -> OpenClAsGpu.open(OpenClAsGpu.POCL, Integer.MAX_VALUE, options));
  }

  @Override
  void whenAbsent(DeviceUnavailableException absence) {
    Requirement.OPENCL.skipOrFail(absence);
  }
}
