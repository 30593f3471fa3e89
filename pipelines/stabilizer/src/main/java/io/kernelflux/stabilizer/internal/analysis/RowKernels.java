package io.kernelflux.stabilizer.internal.analysis;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;

/** What this package's steps share. */
final class RowKernels {
  private RowKernels() {}

  static Kernel load(String file) {
    return Kernel.resource(RowKernels.class, "rows.kernel", file);
  }

  static DeviceBuffer<int[]> filled(Job job, int length, int value) {
    DeviceBuffer<int[]> buffer = job.scratch(INT, length);
    job.fill(buffer, 0, length, value);
    return buffer;
  }
}
