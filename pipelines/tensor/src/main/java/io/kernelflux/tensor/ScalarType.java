package io.kernelflux.tensor;

import java.util.Locale;

/** The type of a tensor's elements. A complex one is stored as its real and its imaginary part. */
public enum ScalarType {
  FLOAT32,
  FLOAT64,
  COMPLEX64,
  COMPLEX128;

  public boolean isComplex() {
    return this == COMPLEX64 || this == COMPLEX128;
  }

  public boolean isSinglePrecision() {
    return this == FLOAT32 || this == COMPLEX64;
  }

  /** The complex type of the same precision. */
  public ScalarType toComplex() {
    return isSinglePrecision() ? COMPLEX64 : COMPLEX128;
  }

  /** {@link #FLOAT64}, or {@link #COMPLEX128} for a complex type. */
  public ScalarType withDoublePrecision() {
    return isComplex() ? COMPLEX128 : FLOAT64;
  }

  /** The size of one element. */
  public int bytes() {
    return (isComplex() ? 2 : 1) * (isSinglePrecision() ? Float.BYTES : Double.BYTES);
  }

  /** The name in JSON and in NumPy, such as {@code float64}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
