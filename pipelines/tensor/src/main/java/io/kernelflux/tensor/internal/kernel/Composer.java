package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.Launch;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Multiplies the matrices of all blocks in one launch. */
public final class Composer implements Step {
  /** The size of a tile's record, which {@code products.kernel} describes. */
  private static final int TILE_INTS = 7;

  private static final Variants WIDE = variants(64, "compose-wide.kernel");
  private static final Variants SERIAL = variants(1, "compose-serial.kernel");

  private final Variants kernels;
  private final ConstantArray<int[]> table;

  public Composer(Blocks left, Blocks right, Blocks target, Tiling tiling, Allowance allowance) {
    kernels = tiling == Tiling.WIDE ? WIDE : SERIAL;
    Map<Sector, Block> lefts = bySector(left);
    Map<Sector, Block> rights = bySector(right);
    IntList tiles = new IntList();
    for (Block c : target.list()) {
      Block a = lefts.get(c.coupled());
      Block b = rights.get(c.coupled());
      int depth = a == null || b == null ? 0 : b.rows();
      int height = Box.evenPiece(c.rows(), tiling.productRows);
      int width = Box.evenPiece(c.columns(), tiling.productColumns);
      for (int beside = c.columns(); beside > 0; beside -= width) {
        for (int below = c.rows(); below > 0; below -= height) {
          int row = c.rows() - below;
          int column = c.columns() - beside;
          allowance.take(1, 4 * TILE_INTS * Integer.BYTES, "their tiles");
          tiles
              .add(a == null ? 0 : a.start() + row)
              .add(b == null ? 0 : b.start() + depth * column);
          tiles.add(c.start() + row + c.rows() * column);
          tiles.add(Math.min(height, below)).add(Math.min(width, beside)).add(c.rows()).add(depth);
        }
      }
    }
    table = ConstantArray.withoutCopy(ElementType.INT, tiles.toArray());
  }

  @Override
  public Launch launch(List<DeviceData> inputs, Update update) {
    DeviceData left = inputs.get(0);
    DeviceData right = inputs.get(1);
    return kernels
        .of(update.target().type())
        .groups(table.length() / TILE_INTS)
        .with(update.after(table, left.buffer(), left.parts(), right.buffer(), right.parts()));
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * table.length();
  }

  private static Variants variants(int lanes, String file) {
    return new Variants(
        kernel -> kernel.withLanes(lanes).withConstants(Map.of("TILE_INTS", TILE_INTS)),
        "products.kernel",
        file);
  }

  private static Map<Sector, Block> bySector(Blocks blocks) {
    return blocks.list().stream().collect(Collectors.toMap(Block::coupled, block -> block));
  }
}
