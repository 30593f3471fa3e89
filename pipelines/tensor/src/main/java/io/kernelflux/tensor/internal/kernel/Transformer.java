package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_INTS;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.Launch;
import io.kernelflux.tensor.ScalarType;
import java.util.List;
import java.util.Map;

/** Makes each sub-block of a target a combination of sub-blocks of a source, in one launch. */
public final class Transformer implements Step {
  static final int LANES = 256;

  /** Complex doubles then take the 32 KiB of group memory that every OpenCL device has. */
  static final int CAPACITY = 2048;

  private static final Variants ABELIAN = variants("abelian.kernel", true);
  private static final Variants GENERIC = variants("generic.kernel", false);

  private final boolean abelian;
  private final ConstantArray<int[]> table;
  private final int tiles;
  private final int groups;
  private final ConstantArray<double[]> coefficients;
  private final int coefficientParts;

  Transformer(
      boolean abelian, int[] table, int tiles, int groups, double[] coefficients, int parts) {
    this.abelian = abelian;
    this.table = ConstantArray.withoutCopy(ElementType.INT, table);
    this.tiles = tiles;
    this.groups = groups;
    this.coefficients = ConstantArray.withoutCopy(ElementType.DOUBLE, coefficients);
    this.coefficientParts = parts;
  }

  /** The same on the source's complex conjugate. */
  public Step conjugating() {
    return new Step() {
      @Override
      public Launch launch(List<DeviceData> inputs, Update update) {
        return Transformer.this.launch(inputs.get(0), true, update);
      }

      @Override
      public long bytes() {
        return Transformer.this.bytes();
      }
    };
  }

  @Override
  public Launch launch(List<DeviceData> inputs, Update update) {
    return launch(inputs.get(0), false, update);
  }

  private Launch launch(DeviceData source, boolean conjugate, Update update) {
    ScalarType type = update.target().type();
    return (abelian ? ABELIAN : GENERIC)
        .of(type)
        .groups(groups)
        .with(
            update.after(
                table.length() - tiles * TILE_INTS,
                table,
                coefficients.withPrecision(DeviceData.real(type)),
                coefficientParts,
                source.buffer(),
                source.parts(),
                conjugate ? 1 : 0));
  }

  @Override
  public boolean isComplex() {
    return coefficientParts == 2;
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * table.length() + (long) Double.BYTES * coefficients.length();
  }

  private static Variants variants(String file, boolean abelian) {
    return new Variants(
        (kernel, type) ->
            kernel
                .withLanes(LANES)
                .withFewestLanes(1)
                .withConstants(TransformTable.CONSTANTS)
                .withConstants(Map.of("CAPACITY", CAPACITY, "WORKERS", LANES))
                .withJavaTwin(group -> TransformTwin.run(group, type, abelian)),
        "tiles.kernel",
        file);
  }
}
