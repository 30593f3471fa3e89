package io.kernelflux.opencl.internal;

import org.jocl.Pointer;

/** A value as OpenCL takes it. A kernel cannot tell equal arguments apart. */
sealed interface Argument permits OpenClMemory, Argument.Scalar {
  int size();

  Pointer pointer();

  static Argument of(Object value) {
    if (value instanceof Integer number) {
      return new Scalar(Integer.BYTES, number);
    } else if (value instanceof Long number) {
      return new Scalar(Long.BYTES, number);
    } else if (value instanceof Float number) {
      return new Scalar(Float.BYTES, Float.floatToRawIntBits(number));
    } else if (value instanceof Double number) {
      return new Scalar(Double.BYTES, Double.doubleToRawLongBits(number));
    }
    return (OpenClMemory) value;
  }

  /** So many of the low bytes of {@code bits}. */
  record Scalar(int size, long bits) implements Argument {
    @Override
    public Pointer pointer() {
      return size == Long.BYTES
          ? Pointer.to(new long[] {bits})
          : Pointer.to(new int[] {(int) bits});
    }
  }
}
