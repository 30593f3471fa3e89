package io.kernelflux.stabilizer.internal.analysis;

import io.kernelflux.Kernel;

/** Loads this package's kernels, after the functions that they share. */
final class RowKernels {
  private RowKernels() {}

  static Kernel load(String file) {
    return Kernel.resource(RowKernels.class, "rows.kernel", file).withoutChecks();
  }
}
