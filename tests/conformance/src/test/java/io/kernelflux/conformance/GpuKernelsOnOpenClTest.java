package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import reactor.core.publisher.Mono;

class GpuKernelsOnOpenClTest extends GpuKernelSuite {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Mono.fromCallable(() -> OpenClAsGpu.open(options));
  }
}
