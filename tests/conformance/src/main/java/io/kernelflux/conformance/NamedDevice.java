package io.kernelflux.conformance;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import reactor.core.publisher.Mono;

/** The device that {@link Main} was given. If it is absent, that is a failure. */
class NamedDevice extends Suite implements LargeStateTests {
  static final String PROPERTY = "kernelflux.conformance.device";

  @Override
  Mono<Device> open(DeviceOptions options) {
    return Devices.open(requireNonNull(System.getProperty(PROPERTY), PROPERTY), options);
  }
}
