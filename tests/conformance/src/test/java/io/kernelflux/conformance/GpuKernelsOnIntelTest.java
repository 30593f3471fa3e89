package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import reactor.core.publisher.Mono;

/** A second implementation of OpenCL, with another compiler: Intel's runtime for CPUs. */
class GpuKernelsOnIntelTest extends DeviceFixture
    implements FaultTests, GpuKernels, LanguageTests, TensorTests {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Mono.fromCallable(() -> OpenClAsGpu.open(OpenClAsGpu.INTEL, Integer.MAX_VALUE, options));
  }

  @Override
  void whenAbsent(DeviceUnavailableException absence) {
    Requirement.INTEL.skipOrFail(absence);
  }
}
