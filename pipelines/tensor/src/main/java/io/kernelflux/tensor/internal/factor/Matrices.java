package io.kernelflux.tensor.internal.factor;

import static java.util.Objects.requireNonNull;

import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.dense.DenseMatrix;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A tensor as a matrix of doubles for each coupled sector.
 *
 * @param type what the flat data has, whatever the matrices have
 */
public record Matrices(Legs legs, ScalarType type, SortedMap<Sector, DenseMatrix> bySector) {
  /**
   * Copies flat data. A sector that only one side fuses to gets an empty matrix.
   *
   * @param name what an error calls the tensor
   * @throws IllegalArgumentException if a number is not finite
   */
  public static Matrices of(Legs legs, Numbers data, String name) {
    SortedMap<Sector, DenseMatrix> bySector = new TreeMap<>();
    for (Blocks.Block block : new Blocks(legs, new Allowance()).withEmpty()) {
      DenseMatrix matrix = DenseMatrix.read(data, block.start(), block.rows(), block.columns());
      double largest = matrix.largest();
      if (!Double.isFinite(largest)) {
        throw new IllegalArgumentException(
            "%s of %s holds %s, so it cannot be factorized."
                .formatted(blockName(legs, block.coupled()), name, largest));
      }
      bySector.put(block.coupled(), matrix);
    }
    return new Matrices(legs, data.type(), bySector);
  }

  /**
   * The flat data. There must be a matrix for each block, which is complex if the type is.
   *
   * @throws IllegalArgumentException if the type cannot hold a number
   */
  public Numbers flat() {
    Blocks blocks = new Blocks(legs, new Allowance());
    int length = Sizes.numbersOnHeap(blocks.size(), type);
    Object array = type.isSinglePrecision() ? new float[length] : new double[length];
    double limit = type.isSinglePrecision() ? Float.MAX_VALUE : Double.MAX_VALUE;
    for (Blocks.Block block : blocks.list()) {
      DenseMatrix matrix = at(block.coupled());
      if (!(matrix.largest() <= limit)) {
        throw new IllegalArgumentException(
            "%s of the result is too large for %s.".formatted(blockName(block.coupled()), type));
      }
      matrix.write(array, block.start());
    }
    return new Numbers(type, array);
  }

  DenseMatrix at(Sector sector) {
    return requireNonNull(bySector.get(sector));
  }

  /** The largest magnitude of a real or an imaginary part. */
  double largest() {
    return bySector.values().stream().mapToDouble(DenseMatrix::largest).max().orElse(0);
  }

  /** The relative rounding error of the flat data. */
  double epsilon() {
    return type.isSinglePrecision() ? Math.ulp(1f) : Math.ulp(1d);
  }

  Matrices adjoint() {
    SortedMap<Sector, DenseMatrix> adjoints = new TreeMap<>(bySector);
    adjoints.replaceAll((sector, matrix) -> matrix.adjoint());
    return new Matrices(legs.adjoint(), type, adjoints);
  }

  /** The subject of an error's message. */
  String blockName(Sector sector) {
    return blockName(legs, sector);
  }

  private static String blockName(Legs legs, Sector sector) {
    return "The block in sector \"%s\"".formatted(legs.symmetry().label(sector));
  }
}
