package io.kernelflux.tensor.internal;

import io.kernelflux.internal.host.Heap;
import io.kernelflux.tensor.ScalarType;
import java.util.List;
import java.util.Locale;

/** Refuses data that cannot fit, before it is allocated. */
public final class Sizes {
  private Sizes() {}

  /** A count for a message. One that is refused may be beyond any integer. */
  public static String count(double count) {
    return String.format(Locale.ROOT, count < 1e15 ? "%,.0f" : "%.1e", count);
  }

  public static int parts(ScalarType type) {
    return type.isComplex() ? 2 : 1;
  }

  /** The elements of an array of this shape, which may be beyond any integer. */
  public static double elements(List<? extends Number> shape) {
    if (shape.stream().anyMatch(extent -> extent.doubleValue() < 0)) {
      throw new IllegalArgumentException("The shape " + shape + " has a negative length.");
    }
    return shape.stream().mapToDouble(Number::doubleValue).reduce(1, (a, b) -> a * b);
  }

  /** How many real numbers the elements are, which must fit one array. */
  public static int numbers(double elements, ScalarType type) {
    if (elements * parts(type) > Heap.MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          "The data would have %s elements, but a tensor holds at most %s real or %s complex ones."
              .formatted(
                  count(elements),
                  count(Heap.MAX_ARRAY_LENGTH),
                  count(Heap.MAX_ARRAY_LENGTH >> 1)));
    }
    return (int) (elements * parts(type));
  }

  /** Like {@link #numbers}, for an array that is about to be allocated on the heap. */
  public static int numbersOnHeap(double elements, ScalarType type) {
    int numbers = numbers(elements, type);
    long bytes = (long) (elements * type.bytes());
    if (!Heap.hasRoomFor(bytes)) {
      throw new IllegalArgumentException(
          "The data would have %s elements of %s, which take %s"
              .formatted(count(elements), type, Heap.lackOfRoomFor(bytes)));
    }
    return numbers;
  }
}
