package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.Launch;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Multiplies the matrices of all blocks in one launch. On the JVM device, the threads of a large
 * one hand their tiles to BLAS.
 */
public final class Composer implements Step {
  /** The size of a tile's record, which {@code products.kernel} describes. */
  private static final int TILE_INTS = 7;

  /** A product of fewer multiplications is never worth loading BLAS for. */
  private static final double LARGE = 1 << 18;

  /** Each tile copies its operands for BLAS, which a shorter side would not repay. */
  private static final int LEAST_BLAS_SIDE = 128;

  private static final Variants WIDE = variants(64, "compose-wide.kernel");
  private static final Variants SERIAL = variants(1, "compose-serial.kernel");
  private static final Variants BLAS =
      SERIAL
          .withDoubleFunctions(BlasTiles.Doubles.class)
          .withFloatFunctions(BlasTiles.Floats.class);

  /** One block of the target, and where its operands start. It has depth 0 if one is lacking. */
  private record BlockProduct(Block target, int left, int right, int depth) {
    double work() {
      return (double) target.rows() * target.columns() * depth;
    }
  }

  private final List<BlockProduct> products = new ArrayList<>();
  private final double work;
  private final Variants kernels;
  private final ConstantArray<int[]> table;
  private final Map<Integer, ConstantArray<int[]>> blasTablesByThreads = new ConcurrentHashMap<>();

  public Composer(Blocks left, Blocks right, Blocks target, Tiling tiling, Allowance allowance) {
    Map<Sector, Block> lefts = bySector(left);
    Map<Sector, Block> rights = bySector(right);
    IntList tiles = new IntList();
    for (Block c : target.list()) {
      Block a = lefts.get(c.coupled());
      Block b = rights.get(c.coupled());
      BlockProduct product =
          a == null || b == null
              ? new BlockProduct(c, 0, 0, 0)
              : new BlockProduct(c, a.start(), b.start(), b.rows());
      products.add(product);
      cut(product, tiling.productRows, tiling.productColumns, tiles, allowance);
    }
    work = products.stream().mapToDouble(BlockProduct::work).sum();
    kernels = tiling == Tiling.WIDE ? WIDE : SERIAL;
    table = ConstantArray.withoutCopy(ElementType.INT, tiles.toArray());
  }

  @Override
  public Launch launch(List<DeviceData> inputs, Update update) {
    DeviceData left = inputs.get(0);
    DeviceData right = inputs.get(1);
    DeviceInfo device = left.buffer().device().info();
    boolean byBlas = work >= LARGE && kernels == SERIAL && device.type() == DeviceInfo.Type.JVM;
    ConstantArray<int[]> tiles =
        byBlas ? blasTablesByThreads.computeIfAbsent(device.processors(), this::blasTable) : table;
    return (byBlas ? BLAS : kernels)
        .of(update.target().type())
        .groups(tiles.length() / TILE_INTS)
        .with(update.after(tiles, left.buffer(), left.parts(), right.buffer(), right.parts()));
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * table.length() + 200L * products.size();
  }

  /** Blocks stay whole, but for those that would keep one thread busy after the others are done. */
  private ConstantArray<int[]> blasTable(int threads) {
    double mostWork = threads == 1 ? work : work / (2 * threads);
    IntList tiles = new IntList();
    for (BlockProduct product : products) {
      int height = product.target.rows();
      int width = product.target.columns();
      while ((double) height * width * product.depth > mostWork
          && Math.max(height, width) >= 2 * LEAST_BLAS_SIDE) {
        if (width >= height) {
          width -= width / 2;
        } else {
          height -= height / 2;
        }
      }
      cut(product, height, width, tiles, new Allowance());
    }
    return ConstantArray.withoutCopy(ElementType.INT, tiles.toArray());
  }

  private static void cut(
      BlockProduct product, int mostRows, int mostColumns, IntList tiles, Allowance allowance) {
    Block c = product.target;
    int height = Box.evenPiece(c.rows(), mostRows);
    int width = Box.evenPiece(c.columns(), mostColumns);
    for (int beside = c.columns(); beside > 0; beside -= width) {
      for (int below = c.rows(); below > 0; below -= height) {
        int row = c.rows() - below;
        int column = c.columns() - beside;
        allowance.take(1, 4 * TILE_INTS * Integer.BYTES, "their tiles");
        tiles.add(product.left + row).add(product.right + product.depth * column);
        tiles.add(c.start() + row + c.rows() * column);
        tiles
            .add(Math.min(height, below))
            .add(Math.min(width, beside))
            .add(c.rows())
            .add(product.depth);
      }
    }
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
