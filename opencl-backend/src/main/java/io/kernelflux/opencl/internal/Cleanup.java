package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import java.util.function.Supplier;

/** Gives back what a step has acquired when a later step fails. */
final class Cleanup {
  private Cleanup() {}

  /** Runs the step and, only if it throws, the release. The step's error is the one reported. */
  static <T> T onFailure(Runnable release, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException failure) {
      try {
        release.run();
      } catch (DeviceException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }
}
