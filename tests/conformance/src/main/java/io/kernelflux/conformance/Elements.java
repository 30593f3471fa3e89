package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.ElementType;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.IntFunction;

/** An element type, and arrays of it that the same test can build for all four. */
record Elements<A>(ElementType<A> type, IntFunction<Number> numbers) {
  /** Wide types get values whose two halves differ, which a 32-bit fill would get wrong. */
  static List<Elements<?>> ofEachType() {
    return List.of(
        new Elements<>(INT, k -> -k),
        new Elements<>(LONG, k -> k * -0x1_0000_0003L),
        new Elements<>(FLOAT, k -> k / 3f),
        new Elements<>(DOUBLE, k -> k / 3.0));
  }

  /** A different number for each k, and zero for 0. */
  Number number(int k) {
    return numbers.apply(k);
  }

  A array(int... ks) {
    A array = type.newArray(ks.length);
    for (int i = 0; i < ks.length; i++) {
      Array.set(array, i, number(ks[i]));
    }
    return array;
  }

  @Override
  public String toString() {
    return type.toString();
  }
}
