package io.kernelflux.stabilizer.internal;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;

/** Integers on the device, in which a kernel's indices count or leave a row's number. */
public final class Counters {
  private Counters() {}

  /** Scratch that has this value throughout. */
  public static DeviceBuffer<int[]> filled(Job job, int length, int value) {
    DeviceBuffer<int[]> buffer = job.scratch(INT, length);
    job.fill(buffer, 0, length, value);
    return buffer;
  }
}
