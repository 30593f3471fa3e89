package io.kernelflux.internal.job;

import io.kernelflux.ElementType;

/** A number as the bits of a buffer's element. */
final class FillPattern {
  private FillPattern() {}

  static long of(ElementType<?> type, Number value) {
    if (type == ElementType.FLOAT) {
      return Float.floatToRawIntBits(value.floatValue());
    }
    if (type == ElementType.DOUBLE) {
      return Double.doubleToRawLongBits(value.doubleValue());
    }
    boolean integer =
        value instanceof Integer
            || value instanceof Long
            || value instanceof Short
            || value instanceof Byte;
    int bits = 8 * type.bytes();
    long above = value.longValue() >> (bits - 1);
    // Bytes and shorts are often meant as unsigned.
    if (!integer || above < -1 || above > (bits < Integer.SIZE ? 1 : 0)) {
      throw new IllegalArgumentException("A buffer of " + type + "s cannot hold " + value + ".");
    }
    return value.longValue();
  }
}
