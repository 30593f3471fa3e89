package io.kernelflux.stress;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;

/** Launches whose effect is easy to predict. */
final class Kernels {
  static final Kernel ADD =
      Kernel.of("KERNEL void add(INOUT(int) x, int amount) { x[INDEX] += amount; }");
  private static final Kernel ACCUMULATE =
      Kernel.of("KERNEL void accumulate(IN(int) x, INOUT(int) sum) { sum[INDEX] += x[INDEX]; }");

  private Kernels() {}

  static Launch add(DeviceBuffer<int[]> x, int amount) {
    return ADD.over(x.length()).with(x, amount);
  }

  static Launch accumulate(DeviceBuffer<int[]> x, DeviceBuffer<int[]> sum) {
    return ACCUMULATE.over(x.length()).with(x, sum);
  }
}
