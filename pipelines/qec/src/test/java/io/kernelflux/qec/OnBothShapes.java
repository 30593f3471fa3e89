package io.kernelflux.qec;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.testkit.Leaks;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInstance;

/** A JVM device for the kernels that a processor gets, and another for those of a GPU. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnBothShapes {
  final Device asCpu = Devices.jvm(DeviceOptions.defaults().withThreads(2));
  final Device asGpu = Shape.WIDE.forceOn(Devices.jvm(DeviceOptions.defaults().withThreads(1)));

  @AfterEach
  void theDeviceHasItsMemoryBack() {
    Leaks.assertNone(asCpu);
  }

  @AfterAll
  void closeDevices() {
    asCpu.close().then(asGpu.close()).block();
  }
}
