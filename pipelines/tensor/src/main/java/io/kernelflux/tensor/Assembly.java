package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.layout.Dense;
import io.kernelflux.tensor.internal.symmetry.Product;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes a tensor's flat data of plain arrays, for the factories of {@link SymmetricTensor}. */
final class Assembly {
  private final TensorSpace space;
  private final Map<Placement, Numbers> pieces = new HashMap<>();

  private Assembly(TensorSpace space) {
    this.space = space;
  }

  static SymmetricTensor fromBlocks(TensorSpace space, Map<String, DenseArray> blocks) {
    Product symmetry = space.legs.symmetry();
    Map<String, Placement> placements = Placement.ofBlocks(space);
    Assembly assembly = new Assembly(space);
    blocks.forEach(
        (label, array) -> {
          Placement placement = placements.get(symmetry.label(symmetry.sector(label)));
          if (placement == null) {
            throw new IllegalArgumentException(
                "The spaces have no block \"%s\", only %s.".formatted(label, placements.keySet()));
          }
          assembly.add(placement, array, () -> "Block \"" + label + '"');
        });
    return assembly.tensor();
  }

  static SymmetricTensor fromTrees(
      TensorSpace space, Function<? super Subblock, DenseArray> elements) {
    Assembly assembly = new Assembly(space);
    for (Subblock each : space.subblocks()) {
      assembly.add(
          Placement.of(each),
          elements.apply(each),
          () -> "The sub-block of %s and %s".formatted(each.row(), each.column()));
    }
    return assembly.tensor();
  }

  static SymmetricTensor fromDense(TensorSpace space, DenseArray array, double tolerance) {
    if (!(tolerance >= 0)) {
      throw new IllegalArgumentException("The tolerance must be 0 or more, not " + tolerance + ".");
    }
    Dense dense = new Dense(space.legs);
    if (!array.shape().equals(dense.shape())) {
      throw new IllegalArgumentException(
          "The array has the shape %s, but the spaces have %s."
              .formatted(array.shape(), dense.shape()));
    }
    Numbers given = array.numbers;
    for (int i = 0; i < given.length(); i++) {
      if (!Double.isFinite(given.get(i))) {
        throw new IllegalArgumentException(
            "The array has an element that is " + given.get(i) + ".");
      }
    }
    Numbers data = dense.project(given, space.size());
    Numbers nearest = dense.expand(data);
    // In units of the largest number, since squares and even the norm may be beyond a double.
    double unit =
        IntStream.range(0, given.length())
            .mapToDouble(i -> Math.abs(given.get(i)))
            .reduce(Double.MIN_NORMAL, Math::max);
    double norm = norm(given.length(), i -> given.get(i) / unit);
    double distance = norm(given.length(), i -> given.get(i) / unit - nearest.get(i) / unit);
    if (distance > tolerance * norm) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "The array lacks the symmetry %s: its distance from the nearest symmetric one is %.3g,"
                  + " or %.3g of its norm, and the tolerance is %.3g. Check the order of each"
                  + " leg's states.",
              space.symmetry(),
              distance * unit,
              distance / norm,
              tolerance));
    }
    return new SymmetricTensor(space, data).withScalarType(given.type());
  }

  private void add(Placement placement, DenseArray array, Supplier<String> name) {
    if (!longAxes(array.shape()).equals(longAxes(placement.shape()))) {
      throw new IllegalArgumentException(
          "%s has the shape %s, but its array has %s."
              .formatted(name.get(), placement.shape(), array.shape()));
    }
    if (pieces.put(placement, array.numbers) != null) {
      throw new IllegalArgumentException(name.get() + " is given twice.");
    }
  }

  private SymmetricTensor tensor() {
    boolean complex = pieces.values().stream().anyMatch(piece -> piece.type().isComplex());
    ScalarType type = complex ? ScalarType.COMPLEX128 : ScalarType.FLOAT64;
    double[] data = new double[Sizes.numbersOnHeap(space.size(), type)];
    pieces.forEach((placement, piece) -> placement.write(piece, data, Sizes.parts(type)));
    return new SymmetricTensor(space, new Numbers(type, data));
  }

  private static List<Integer> longAxes(List<Integer> shape) {
    return shape.stream().filter(length -> length != 1).toList();
  }

  private static double norm(int length, IntToDoubleFunction number) {
    return Math.sqrt(IntStream.range(0, length).mapToDouble(number).map(x -> x * x).sum());
  }
}
