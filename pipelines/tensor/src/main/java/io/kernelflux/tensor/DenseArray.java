package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.util.List;

/** A plain array: a tensor with its symmetry spelled out, a block or a sub-block. Immutable. */
public final class DenseArray {
  final Numbers numbers;
  private final List<Integer> shape;

  DenseArray(List<Integer> shape, Numbers numbers) {
    this.shape = shape;
    this.numbers = numbers;
  }

  /**
   * Copies real elements, of which the first index runs fastest.
   *
   * @throws IllegalArgumentException if they are not as many as the shape has
   */
  public static DenseArray of(List<Integer> shape, double... data) {
    return of(shape, ScalarType.FLOAT64, data);
  }

  /** Like {@link #of}, with each element's real and then its imaginary part. */
  public static DenseArray ofComplex(List<Integer> shape, double... data) {
    return of(shape, ScalarType.COMPLEX128, data);
  }

  private static DenseArray of(List<Integer> shape, ScalarType type, double[] data) {
    int expected = Sizes.numbers(Sizes.elements(shape), type);
    if (data.length != expected) {
      throw new IllegalArgumentException(
          "An array of %s and shape %s has %d numbers, but the data has %d."
              .formatted(type, shape, expected, data.length));
    }
    return new DenseArray(List.copyOf(shape), new Numbers(type, data.clone()));
  }

  /** The length of each axis. */
  public List<Integer> shape() {
    return shape;
  }

  public boolean isComplex() {
    return numbers.type().isComplex();
  }

  /** A copy of the elements, column-major. A complex one is its real and its imaginary part. */
  public double[] data() {
    return numbers.toDoubles();
  }

  @Override
  public String toString() {
    return (isComplex() ? "complex" : "real") + " array of shape " + shape;
  }
}
