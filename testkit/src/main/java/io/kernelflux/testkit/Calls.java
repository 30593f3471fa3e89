package io.kernelflux.testkit;

import io.kernelflux.DeviceException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/** Counts the driver's calls of one kind, and fails the chosen ones. Thread-safe. */
final class Calls {
  private final String description;
  private final Function<String, DeviceException> fault;
  private final Set<Long> doomed = new HashSet<>();
  private long count;

  Calls(String description, Function<String, DeviceException> fault) {
    this.description = description;
    this.fault = fault;
  }

  synchronized void failAt(int nthFromNow) {
    doomed.add(count + nthFromNow);
  }

  /** Counts a call, and throws if it is to fail. */
  synchronized void begin() {
    count++;
    if (doomed.remove(count)) {
      throw fault.apply("Injected fault in " + description + ".");
    }
  }

  synchronized long count() {
    return count;
  }
}
