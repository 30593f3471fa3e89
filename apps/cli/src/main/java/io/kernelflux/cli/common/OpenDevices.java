package io.kernelflux.cli.common;

import io.kernelflux.Device;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Mono;

/** Owns the devices that a command opens, for a try-with-resources statement. */
public final class OpenDevices implements AutoCloseable {
  private final List<Device> devices = new ArrayList<>();

  public Device open(Mono<Device> opening) {
    Device device = Blocking.await(opening);
    devices.add(device);
    return device;
  }

  /** Unlike {@code block}, {@code join} waits for the device to drain even after an interrupt. */
  @Override
  public void close() {
    devices.forEach(device -> device.close().toFuture().join());
  }
}
