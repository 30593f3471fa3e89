package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Devices;
import reactor.core.publisher.Mono;

class OpenClConformance extends Suite implements LargeStateTests {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Devices.open("opencl", options);
  }

  @Override
  void whenAbsent(DeviceUnavailableException absence) {
    Requirement.OPENCL.skipOrFail(absence);
  }
}
