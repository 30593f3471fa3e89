package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.await;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.testkit.Leaks;
import net.jqwik.api.lifecycle.AfterProperty;

/** Gives each property a JVM device of its own, which must have no memory in use afterwards. */
abstract class DeviceProperties {
  final Device device = Devices.jvm();
  final Tensors tensors = Tensors.on(device);

  @AfterProperty
  void close() {
    Leaks.assertNone(device);
    await(device.close());
  }
}
