package io.kernelflux.tensor.internal;

import io.kernelflux.tensor.ScalarType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;

/** Flat data on the host: real numbers, two for each complex element. Nobody changes the array. */
public final class Numbers {
  private final ScalarType type;
  private final Object array;

  /** Takes over a {@code float[]} for a type of single precision, or else a {@code double[]}. */
  public Numbers(ScalarType type, Object array) {
    this.type = type;
    this.array = array;
  }

  /** Asks for each number once, in order, after checking that the heap has room. */
  public static Numbers generate(ScalarType type, int elements, IntToDoubleFunction number) {
    int length = Sizes.numbersOnHeap(elements, type);
    if (!type.isSinglePrecision()) {
      double[] doubles = new double[length];
      Arrays.setAll(doubles, number);
      return new Numbers(type, doubles);
    }
    float[] floats = new float[length];
    for (int i = 0; i < length; i++) {
      double value = number.applyAsDouble(i);
      floats[i] = (float) value;
      if (Float.isInfinite(floats[i]) && Double.isFinite(value)) {
        throw new IllegalArgumentException(
            "Element %d has %s, which is too large for %s. Scale it down, or use double precision."
                .formatted(i / Sizes.parts(type), value, type));
      }
    }
    return new Numbers(type, floats);
  }

  public ScalarType type() {
    return type;
  }

  public Object array() {
    return array;
  }

  public int length() {
    return Array.getLength(array);
  }

  public int elements() {
    return length() / Sizes.parts(type);
  }

  public double get(int index) {
    return array instanceof double[] doubles ? doubles[index] : ((float[]) array)[index];
  }

  /** A column-major copy of the elements that lie at these strides from an offset. */
  public Numbers gather(int offset, List<Integer> shape, List<Integer> strides) {
    int parts = Sizes.parts(type);
    return generate(
        type,
        (int) Sizes.elements(shape),
        i -> get(parts * (offset + place(i / parts, shape, strides)) + i % parts));
  }

  /** Where an element, counted with the first index fastest, lies at these strides. */
  public static int place(int element, List<Integer> shape, List<Integer> strides) {
    int place = 0;
    int rest = element;
    for (int axis = 0; rest > 0; axis++) {
      place += rest % shape.get(axis) * strides.get(axis);
      rest /= shape.get(axis);
    }
    return place;
  }

  /** A copy in double precision. */
  public double[] toDoubles() {
    return (double[]) generate(type.withDoublePrecision(), elements(), this::get).array();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Numbers that
        && type == that.type
        && Objects.deepEquals(array, that.array);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {array});
  }
}
