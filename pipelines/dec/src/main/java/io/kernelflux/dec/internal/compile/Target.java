package io.kernelflux.dec.internal.compile;

import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.dec.Precision;

/**
 * All that generated kernels and their tables depend on of a device.
 *
 * @param sequential whether a thread takes one row after another, as on the JVM device, so that a
 *     long row's entries belong side by side. Elsewhere neighbouring lanes take neighbouring rows,
 *     so the k-th entries of all rows do.
 */
public record Target(boolean sequential, Precision precision) {
  public static Target of(DeviceInfo device, Precision precision) {
    return new Target(device.type() == DeviceInfo.Type.JVM, precision);
  }

  public ElementType<?> real() {
    return precision == Precision.DOUBLE ? ElementType.DOUBLE : ElementType.FLOAT;
  }

  /** The argument for a {@code REAL} parameter. */
  public Number real(double value) {
    if (precision == Precision.DOUBLE) {
      return value;
    }
    return (float) value;
  }
}
