package io.kernelflux.testkit;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.KernelCompileException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a test and the driver share. Thread-safe. */
final class Controls {
  final Gate launchGate = new Gate();
  final Gate allocationGate = new Gate();
  final Calls transfers = new Calls("a transfer", DeviceException::new);
  final Calls allocations = new Calls("an allocation", DeviceException::new);
  final Calls compilations = new Calls("a compilation", KernelCompileException::new);
  final Handles handles = new Handles();

  private final Map<String, Calls> launches = new ConcurrentHashMap<>();
  private volatile boolean lost;

  Calls launchesOf(String kernel) {
    return launches.computeIfAbsent(
        kernel, name -> new Calls("a launch of " + name, DeviceException::new));
  }

  long launchCount() {
    return launches.values().stream().mapToLong(Calls::count).sum();
  }

  void lose() {
    lost = true;
  }

  boolean isLost() {
    return lost;
  }

  void requireDevice() {
    if (lost) {
      throw new DeviceLostException("Injected fault: the device is lost.");
    }
  }
}
