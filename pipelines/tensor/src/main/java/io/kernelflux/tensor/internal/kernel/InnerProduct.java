package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Reductions;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.symmetry.Product;
import java.util.Map;
import java.util.function.Supplier;

/** The inner product of tensors of some spaces: each block weighs its sector's dimension. */
public final class InnerProduct {
  /** The most terms that one index adds up. Short sums keep rounding small. */
  private static final int SHARE = 128;

  private static final int WARP = 32;

  private static final Variants KERNEL =
      new Variants((kernel, type) -> kernel.withConstants(Map.of("SHARE", SHARE)), "inner.kernel");

  private final int ways;
  private final int indices;
  private final ConstantArray<int[]> table;
  private final ConstantArray<double[]> weights;

  public InnerProduct(Product symmetry, Blocks blocks, Tiling tiling) {
    ways = tiling == Tiling.THREADS ? 1 : WARP;
    IntList starts = new IntList();
    int chunks = 0;
    for (Block block : blocks.list()) {
      starts.add(chunks).add(block.start());
      chunks += (block.rows() * block.columns() - 1) / (ways * SHARE) + 1;
    }
    indices = chunks * ways;
    table = ConstantArray.of(ElementType.INT, starts.add(chunks).add(blocks.size()).toArray());
    weights =
        ConstantArray.of(
            ElementType.DOUBLE,
            blocks.list().stream().mapToDouble(b -> symmetry.dimension(b.coupled())).toArray());
  }

  /** Adds the steps to a job. The operands must have one precision. */
  public Supplier<Complex> record(Job job, DeviceData left, DeviceData right) {
    ScalarType type = left.type().isComplex() ? left.type() : right.type();
    ElementType<?> real = DeviceData.real(type);
    DeviceBuffer<?> sumsRe = job.scratch(real, indices);
    DeviceBuffer<?> sumsIm = job.scratch(real, indices);
    job.launch(
        KERNEL
            .of(type)
            .over(indices)
            .with(
                weights.length(),
                ways,
                table,
                weights.withPrecision(real),
                left.buffer(),
                left.parts(),
                right.buffer(),
                right.parts(),
                sumsRe,
                sumsIm));
    Supplier<Number> re = Reductions.sum(job, sumsRe);
    Supplier<Number> im = type.isComplex() ? Reductions.sum(job, sumsIm) : () -> 0;
    return () -> new Complex(re.get().doubleValue(), im.get().doubleValue());
  }

  public long bytes() {
    return (long) Integer.BYTES * table.length() + (long) Double.BYTES * weights.length();
  }
}
