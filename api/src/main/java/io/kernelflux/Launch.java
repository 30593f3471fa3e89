package io.kernelflux;

import io.kernelflux.internal.kernel.Defined;
import io.kernelflux.internal.kernel.LaunchDefinition;

/**
 * A kernel with its size and checked arguments, from {@link Kernel.Grid#with}. Immutable. It leases
 * its {@code IN} buffers to read and the others to write whenever it runs.
 */
public final class Launch extends Defined<LaunchDefinition> {
  private final Kernel kernel;

  Launch(Kernel kernel, LaunchDefinition definition) {
    super(definition);
    this.kernel = kernel;
  }

  public Kernel kernel() {
    return kernel;
  }
}
