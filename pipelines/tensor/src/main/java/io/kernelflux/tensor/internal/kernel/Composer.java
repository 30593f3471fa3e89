package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.internal.vendor.VendorBlas;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.Vendor;
import io.kernelflux.tensor.internal.Vendor.Thresholds;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Multiplies the matrices of all blocks in one launch. On the JVM device, the threads of a large
 * one hand their tiles to BLAS. On a GPU, the vendor's library takes the large blocks.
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

  /**
   * One product, and where its matrices start. Each has adjacent columns. The depth is 0 if an
   * operand is lacking.
   */
  public record BlockProduct(int target, int rows, int columns, int left, int right, int depth) {
    double work() {
      return (double) rows * columns * depth;
    }

    VendorBlas.Product of(List<DeviceData> inputs, Update update) {
      return new VendorBlas.Product(
          rows,
          columns,
          depth,
          update.target().type().isComplex(),
          new VendorBlas.Scalar(update.alpha().re(), update.alpha().im()),
          new VendorBlas.Operand(inputs.get(0).buffer(), left),
          new VendorBlas.Operand(inputs.get(1).buffer(), right),
          new VendorBlas.Scalar(update.beta().re(), update.beta().im()),
          new VendorBlas.Operand(update.target().buffer(), target));
    }
  }

  /** The blocks for a vendor's library, and the tiles of the others. */
  private record Division(List<BlockProduct> large, ConstantArray<int[]> smallTiles) {}

  private final List<BlockProduct> products;
  private final double work;
  private final Tiling tiling;
  private final ConstantArray<int[]> table;
  private final Map<Integer, ConstantArray<int[]>> blasTablesByThreads = new ConcurrentHashMap<>();
  private final Map<Thresholds, Division> divisions = new ConcurrentHashMap<>();

  /** The products must cover the target once. */
  public Composer(List<BlockProduct> products, Tiling tiling, Allowance allowance) {
    this.products = products;
    this.work = workOf(products);
    this.tiling = tiling;
    this.table = tilesOf(products, allowance);
  }

  @Override
  public void record(Job job, List<DeviceData> inputs, Update update) {
    // A library multiplies no real matrix by a complex one.
    if (tiling == Tiling.WIDE
        && inputs.stream().allMatch(input -> input.type() == update.target().type())) {
      Vendor vendor = Vendor.of(job.device());
      Division division = divisions.computeIfAbsent(vendor.thresholds(), this::divide);
      Optional<VendorBlas> blas = division.large.isEmpty() ? Optional.empty() : vendor.blas();
      if (blas.isPresent()) {
        job.borrow(
            inputs.stream().map(DeviceData::buffer).toList(),
            List.of(update.target().buffer()),
            lent ->
                division.large.forEach(each -> blas.get().enqueue(lent, each.of(inputs, update))));
        job.launch(launch(WIDE, division.smallTiles, inputs, update));
        return;
      }
    }
    job.launch(launch(inputs, update));
  }

  @Override
  public Launch launch(List<DeviceData> inputs, Update update) {
    DeviceInfo device = update.target().buffer().device().info();
    if (work >= LARGE && tiling == Tiling.SERIAL && device.type() == DeviceInfo.Type.JVM) {
      ConstantArray<int[]> tiles =
          blasTablesByThreads.computeIfAbsent(device.processors(), this::blasTable);
      return launch(BLAS, tiles, inputs, update);
    }
    return launch(tiling == Tiling.WIDE ? WIDE : SERIAL, table, inputs, update);
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * table.length() + 200L * products.size();
  }

  private static Launch launch(
      Variants kernels, ConstantArray<int[]> tiles, List<DeviceData> inputs, Update update) {
    DeviceData left = inputs.get(0);
    DeviceData right = inputs.get(1);
    return kernels
        .of(update.target().type())
        .groups(tiles.length() / TILE_INTS)
        .with(update.after(tiles, left.buffer(), left.parts(), right.buffer(), right.parts()));
  }

  private Division divide(Thresholds least) {
    List<BlockProduct> large =
        products.stream().filter(each -> each.work() >= least.blockProduct()).toList();
    if (large.isEmpty() || workOf(large) < least.allProducts()) {
      return new Division(List.of(), table);
    }
    List<BlockProduct> small =
        products.stream().filter(each -> each.work() < least.blockProduct()).toList();
    return new Division(large, tilesOf(small, new Allowance()));
  }

  private static double workOf(List<BlockProduct> some) {
    return some.stream().mapToDouble(BlockProduct::work).sum();
  }

  private ConstantArray<int[]> tilesOf(List<BlockProduct> some, Allowance allowance) {
    IntList tiles = new IntList();
    some.forEach(each -> cut(each, tiling.productRows, tiling.productColumns, tiles, allowance));
    return ConstantArray.withoutCopy(ElementType.INT, tiles.toArray());
  }

  /** Blocks stay whole, but for those that would keep one thread busy after the others are done. */
  private ConstantArray<int[]> blasTable(int threads) {
    double mostWork = threads == 1 ? work : work / (2 * threads);
    IntList tiles = new IntList();
    for (BlockProduct product : products) {
      int height = product.rows;
      int width = product.columns;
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
    int height = Box.evenPiece(product.rows, mostRows);
    int width = Box.evenPiece(product.columns, mostColumns);
    for (int beside = product.columns; beside > 0; beside -= width) {
      for (int below = product.rows; below > 0; below -= height) {
        int row = product.rows - below;
        int column = product.columns - beside;
        allowance.take(1, 4 * TILE_INTS * Integer.BYTES, "their tiles");
        tiles.add(product.left + row).add(product.right + product.depth * column);
        tiles.add(product.target + row + product.rows * column);
        tiles
            .add(Math.min(height, below))
            .add(Math.min(width, beside))
            .add(product.rows)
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
}
