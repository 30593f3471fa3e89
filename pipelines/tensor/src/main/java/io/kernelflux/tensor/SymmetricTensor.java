package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Dense;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/**
 * A tensor on the host: its spaces, and flat data in TensorKit's layout. Immutable.
 *
 * <p>Whatever makes data throws {@link IllegalArgumentException}, before it allocates, if that
 * would not fit one array or the heap; and also for a number too large for single precision.
 */
public final class SymmetricTensor {
  final Numbers numbers;
  private final TensorSpace space;

  SymmetricTensor(TensorSpace space, Numbers numbers) {
    this.space = space;
    this.numbers = numbers;
  }

  /**
   * Copies flat data, rounding it if the type has single precision.
   *
   * @param data for a complex type, each element's real and then its imaginary part
   */
  public static SymmetricTensor of(TensorSpace space, ScalarType type, double... data) {
    int expected = Sizes.numbers(space.size(), type);
    if (data.length != expected) {
      throw new IllegalArgumentException(
          "The spaces have %d elements, which as %s are %d numbers, but the data has %d."
              .formatted(space.size(), type, expected, data.length));
    }
    return new SymmetricTensor(space, Numbers.generate(type, space.size(), i -> data[i]));
  }

  public static SymmetricTensor zeros(TensorSpace space, ScalarType type) {
    return new SymmetricTensor(space, Numbers.generate(type, space.size(), i -> 0));
  }

  /** Every real and imaginary part is uniform between -1 and 1. A seed always gives the same. */
  public static SymmetricTensor random(TensorSpace space, ScalarType type, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return new SymmetricTensor(
        space, Numbers.generate(type, space.size(), i -> 2 * random.nextDouble() - 1));
  }

  /** The identity map, with these spaces as its codomain and as its domain. */
  public static SymmetricTensor identity(Symmetry symmetry, List<Space> spaces, ScalarType type) {
    TensorSpace space = TensorSpace.of(symmetry, spaces, spaces);
    BitSet ones = new BitSet(Sizes.numbersOnHeap(space.size(), type));
    for (Blocks.Block block : new Blocks(space.legs, new Allowance()).list()) {
      for (int i = 0; i < block.rows(); i++) {
        ones.set(Sizes.parts(type) * (block.start() + i + block.rows() * i));
      }
    }
    return new SymmetricTensor(
        space, Numbers.generate(type, space.size(), i -> ones.get(i) ? 1 : 0));
  }

  public TensorSpace space() {
    return space;
  }

  public ScalarType scalarType() {
    return numbers.type();
  }

  /** A copy of the flat data, as {@link #of} takes it. */
  public double[] data() {
    ScalarType doubles = scalarType().isComplex() ? ScalarType.COMPLEX128 : ScalarType.FLOAT64;
    return (double[]) Numbers.generate(doubles, space.size(), numbers::get).array();
  }

  /** The element at this index of the flat data. */
  public Complex get(int index) {
    Objects.checkIndex(index, space.size());
    return scalarType().isComplex()
        ? new Complex(numbers.get(2 * index), numbers.get(2 * index + 1))
        : new Complex(numbers.get(index), 0);
  }

  /**
   * The same tensor in another precision, or made complex.
   *
   * @throws IllegalArgumentException if that would drop imaginary parts
   */
  public SymmetricTensor withScalarType(ScalarType type) {
    if (scalarType().isComplex() && !type.isComplex()) {
      throw new IllegalArgumentException(
          "Converting %s to %s would drop the imaginary parts.".formatted(scalarType(), type));
    }
    IntToDoubleFunction number =
        type.isComplex() == scalarType().isComplex()
            ? numbers::get
            : i -> i % 2 == 0 ? numbers.get(i / 2) : 0;
    return new SymmetricTensor(space, Numbers.generate(type, space.size(), number));
  }

  /**
   * The plain array with an axis for each leg, for checking small tensors.
   *
   * @throws IllegalArgumentException for anyons, which have none
   */
  public DenseArray toDense() {
    Dense dense = new Dense(space.legs);
    return new DenseArray(dense.shape(), dense.expand(numbers));
  }

  /** Equal spaces, scalar type and bits. */
  @Override
  public boolean equals(Object other) {
    return other instanceof SymmetricTensor that
        && space.equals(that.space)
        && numbers.equals(that.numbers);
  }

  @Override
  public int hashCode() {
    return 31 * space.hashCode() + numbers.hashCode();
  }

  @Override
  public String toString() {
    return scalarType() + " tensor " + space;
  }
}
