package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Dense;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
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
    return isometry(TensorSpace.of(symmetry, spaces, spaces), type);
  }

  /**
   * The map that embeds the domain in the codomain, with ones on each block's diagonal. It is
   * unitary if the two fuse to the same space.
   *
   * @throws IllegalArgumentException if the domain has more of a sector than the codomain
   */
  public static SymmetricTensor isometry(TensorSpace space, ScalarType type) {
    BitSet ones = new BitSet(Sizes.numbersOnHeap(space.size(), type));
    Blocks blocks = new Blocks(space.legs, new Allowance());
    blocks
        .sectorWithoutRoom()
        .ifPresent(
            sector -> {
              throw new IllegalArgumentException(
                  "There is no isometry: the domain has more of sector \"%s\" than the codomain."
                      .formatted(space.legs.symmetry().label(sector)));
            });
    for (Blocks.Block block : blocks.list()) {
      for (int i = 0; i < block.columns(); i++) {
        ones.set(Sizes.parts(type) * (block.start() + i + block.rows() * i));
      }
    }
    return new SymmetricTensor(
        space, Numbers.generate(type, space.size(), i -> ones.get(i) ? 1 : 0));
  }

  /**
   * Like {@link #fromDense(TensorSpace, DenseArray, double)}, with a tolerance of 1e-8, or of 1e-4
   * for an array of single precision.
   */
  public static SymmetricTensor fromDense(TensorSpace space, DenseArray array) {
    return fromDense(space, array, array.numbers.type().isSinglePrecision() ? 1e-4 : 1e-8);
  }

  /**
   * The tensor whose {@link #toDense} is nearest to this array, in the array's scalar type.
   *
   * @param tolerance how far it may be from the array, over the array's norm
   * @throws IllegalArgumentException with the distance, if it is farther; if the shape is not that
   *     of the spaces, or an element is not finite; for anyons
   */
  public static SymmetricTensor fromDense(TensorSpace space, DenseArray array, double tolerance) {
    return Assembly.fromDense(space, array, tolerance);
  }

  /**
   * The tensor with these {@link #blocks}, and zeros in any other. It is complex if one of them is.
   *
   * @throws IllegalArgumentException if the spaces have no such block, or one of another shape
   */
  public static SymmetricTensor fromBlocks(TensorSpace space, Map<String, DenseArray> blocks) {
    return Assembly.fromBlocks(space, blocks);
  }

  /**
   * The tensor that has what a function gives for each pair of fusion trees. It is complex if one
   * of those arrays is. They may leave out axes of length 1.
   *
   * @throws IllegalArgumentException if an array has another shape than its sub-block
   */
  public static SymmetricTensor fromTrees(
      TensorSpace space, Function<? super Subblock, DenseArray> elements) {
    return Assembly.fromTrees(space, elements);
  }

  public TensorSpace space() {
    return space;
  }

  public ScalarType scalarType() {
    return numbers.type();
  }

  /** A copy of the flat data, as {@link #of} takes it. */
  public double[] data() {
    return numbers.toDoubles();
  }

  /** A copy of each coupled sector's matrix, by label and in sector order. */
  public Map<String, DenseArray> blocks() {
    Map<String, DenseArray> blocks = new LinkedHashMap<>();
    Placement.ofBlocks(space)
        .forEach((label, placement) -> blocks.put(label, placement.read(numbers)));
    return Collections.unmodifiableMap(blocks);
  }

  /** A copy of the elements of one of its {@linkplain TensorSpace#subblocks sub-blocks}. */
  public DenseArray get(Subblock subblock) {
    return Placement.of(subblock).read(numbers);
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
