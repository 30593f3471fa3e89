package io.kernelflux.opencl.internal;

/** A value as OpenCL takes it. A kernel cannot tell equal arguments apart. */
sealed interface Argument permits OpenClMemory, Argument.Scalar {
  int size();

  /** The value is so many of the low bytes of this. */
  long bits();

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

  record Scalar(int size, long bits) implements Argument {}
}
