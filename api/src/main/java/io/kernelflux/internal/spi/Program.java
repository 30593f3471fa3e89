package io.kernelflux.internal.spi;

import java.util.List;

/** A kernel that is loaded on one device. */
public interface Program {
  /**
   * Prepares a launch that may be enqueued many times. Called on the device thread; holds nothing
   * that needs releasing.
   *
   * @param groups how many groups of {@link KernelCode#lanes()} lanes to run
   * @param arguments a {@link Memory}, {@link Integer}, {@link Long}, {@link Float} or {@link
   *     Double} for each parameter but a phase's last, the iteration
   */
  Binding bind(int groups, List<Object> arguments);

  /** How many of its groups an idle device runs at once, or zero if the driver does not say. */
  default int residentGroups() {
    return 0;
  }

  /** Blocking. */
  void unload();

  /** A program with its geometry and arguments. */
  interface Binding {}
}
