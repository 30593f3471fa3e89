package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Numbers;
import java.util.List;

/** A tensor with its symmetry spelled out, from {@link SymmetricTensor#toDense}. Immutable. */
public final class DenseArray {
  final Numbers numbers;
  private final List<Integer> shape;

  DenseArray(List<Integer> shape, Numbers numbers) {
    this.shape = shape;
    this.numbers = numbers;
  }

  /** The length of each leg's axis. */
  public List<Integer> shape() {
    return shape;
  }

  public boolean isComplex() {
    return numbers.type().isComplex();
  }

  /** A copy of the elements, column-major. A complex one is its real and its imaginary part. */
  public double[] data() {
    return ((double[]) numbers.array()).clone();
  }

  @Override
  public String toString() {
    return (isComplex() ? "complex" : "real") + " array of shape " + shape;
  }
}
