package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import reactor.core.publisher.Mono;

class JvmConformance extends Suite {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Devices.open("jvm", options);
  }
}
