package io.kernelflux.internal.reduce;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The end of a reduction, over a short array of any element type. */
final class HostArrays {
  private HostArrays() {}

  static double realSum(Object array) {
    return reals(array).sum();
  }

  static BigInteger integerSum(Object array) {
    return integers(array).mapToObj(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add);
  }

  static Number min(Object array) {
    if (isReal(array)) {
      return reals(array).min().orElseThrow();
    }
    return integers(array).min().orElseThrow();
  }

  static Number max(Object array) {
    if (isReal(array)) {
      return reals(array).max().orElseThrow();
    }
    return integers(array).max().orElseThrow();
  }

  private static boolean isReal(Object array) {
    return array instanceof float[] || array instanceof double[];
  }

  private static DoubleStream reals(Object array) {
    return array instanceof float[] floats
        ? IntStream.range(0, floats.length).mapToDouble(i -> floats[i])
        : Arrays.stream((double[]) array);
  }

  private static LongStream integers(Object array) {
    return IntStream.range(0, Array.getLength(array)).mapToLong(i -> Array.getLong(array, i));
  }
}
