package io.kernelflux.stress;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import java.util.Arrays;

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

  static Launch accumulate(ConstantArray<?> table, DeviceBuffer<int[]> sum) {
    return ACCUMULATE.over(sum.length()).with(table, sum);
  }

  /** A constant of so many bytes, with this value throughout. */
  static ConstantArray<int[]> table(int bytes, int value) {
    int[] values = new int[bytes / Integer.BYTES];
    Arrays.fill(values, value);
    return ConstantArray.of(ElementType.INT, values);
  }
}
