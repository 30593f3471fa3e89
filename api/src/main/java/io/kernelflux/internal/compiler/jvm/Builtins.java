package io.kernelflux.internal.compiler.jvm;

/** The built-in functions that {@link Math} lacks, or has with another meaning. */
public final class Builtins {
  private Builtins() {}

  /** Checks a long index, or that of several elements, as the JVM checks an int. */
  public static int index(long first, int elements, int length) {
    if (first < 0 || first > length - elements) {
      long outside = first < 0 ? first : Math.max(first, length);
      throw new IndexOutOfBoundsException(
          "Index " + outside + " out of bounds for length " + length);
    }
    return (int) first;
  }

  public static double rsqrt(double x) {
    return 1 / Math.sqrt(x);
  }

  /** Halves go away from zero, as in C. */
  public static double round(double x) {
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
  }

  /** As in IEEE 754, where Java has NaN for some powers of 1 and -1. */
  public static double pow(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
  }
}
