package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.internal.host.VectorSupport;
import io.kernelflux.tensor.ScalarType;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Makes each sub-block of a target a combination of sub-blocks of a source, in one launch.
 *
 * @param imaginarySign -1 to take the source's complex conjugate, and otherwise 1
 */
public record Transformer(
    Variants kernels,
    ConstantArray<int[]> table,
    int firstTile,
    int groups,
    ConstantArray<double[]> coefficients,
    int coefficientParts,
    int imaginarySign)
    implements Step {
  private static final Variants WIDE_ABELIAN = wide(true);
  private static final Variants WIDE_GENERIC = wide(false);
  private static final Variants SERIAL =
      variants(
          Tiling.SERIAL,
          kernel -> kernel.withLanes(1),
          "pattern-lists.kernel",
          "by-elements.kernel",
          "by-runs.kernel",
          "transform-serial.kernel");

  /** Only a large tensor repays loading the Vector API, and waiting until it is compiled. */
  private static final class Large {
    static final Variants KERNELS =
        VectorSupport.words() >= 4 ? SERIAL.withDoubleFunctions(VectorRuns.class) : SERIAL;
  }

  static Variants kernels(Tiling tiling, List<Mixture> mixtures, boolean large) {
    if (tiling == Tiling.SERIAL) {
      return large ? Large.KERNELS : SERIAL;
    }
    return mixtures.stream().allMatch(Mixture::isOneToOne) ? WIDE_ABELIAN : WIDE_GENERIC;
  }

  /** The same on the source's complex conjugate. */
  public Transformer conjugating() {
    return new Transformer(kernels, table, firstTile, groups, coefficients, coefficientParts, -1);
  }

  @Override
  public Launch launch(List<DeviceData> inputs, Update update) {
    DeviceData source = inputs.get(0);
    ScalarType type = update.target().type();
    return kernels
        .of(type)
        .groups(groups)
        .with(
            update.after(
                firstTile,
                table,
                coefficients.withPrecision(DeviceData.real(type)),
                coefficientParts,
                source.buffer(),
                source.parts(),
                update.real(imaginarySign)));
  }

  @Override
  public boolean isComplex() {
    return coefficientParts == 2;
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * table.length() + (long) Double.BYTES * coefficients.length();
  }

  private static Variants wide(boolean abelian) {
    return variants(
        Tiling.WIDE,
        kernel ->
            kernel
                .withLanes(Tiling.WIDE.largestPattern)
                .withFewestLanes(1)
                .withConstants(Map.of("ABELIAN", abelian ? 1 : 0)),
        "transform-wide.kernel");
  }

  private static Variants variants(Tiling tiling, UnaryOperator<Kernel> finish, String... files) {
    Map<String, Integer> sizes =
        Map.of(
            "SOURCE_INTS", Tiler.SOURCE_INTS,
            "TARGET_INTS", Tiler.TARGET_INTS,
            "PLACE_INTS", Tiler.PLACE_INTS,
            "AXIS_INTS", Tiler.AXIS_INTS,
            "TILE_INTS", Tiler.TILE_INTS,
            "SHARE_INTS", Tiler.SHARE_INTS,
            "INVERSE_BITS", Tiler.INVERSE_BITS,
            "LARGEST_PATTERN", tiling.largestPattern,
            "CAPACITY", tiling.capacity,
            "MAX_STAGED", tiling.maxStaged());
    String[] all =
        Stream.concat(Stream.of("table.kernel"), Stream.of(files)).toArray(String[]::new);
    return new Variants(kernel -> finish.apply(kernel.withConstants(sizes)), all);
  }
}
