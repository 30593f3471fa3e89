package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Reductions;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.Numbers;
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

  /** The host finishes this many partial sums sooner than another launch would. */
  private static final int HOST_LENGTH = 1024;

  // Sums of squares between these and their inverses have lost nothing, and can be added up.
  private static final double SAFE_DOUBLE = 1e200;
  private static final float SAFE_FLOAT = 0x1p60f;

  private static final Variants KERNEL = inChunks("inner.kernel");
  private static final Variants SQUARES = inChunks("squares.kernel");
  private static final Variants MERGE = new Variants(kernel -> kernel, "merge-squares.kernel");

  private final int ways;
  private final int indices;
  private final ConstantArray<int[]> table;
  private final ConstantArray<double[]> weights;

  public InnerProduct(Product symmetry, Blocks blocks, Tiling tiling) {
    ways = tiling == Tiling.SERIAL ? 1 : WARP;
    IntList starts = new IntList();
    int chunks = 0;
    for (Block block : blocks.list()) {
      starts.add(chunks).add(block.start());
      chunks += (block.rows() * block.columns() - 1) / (ways * SHARE) + 1;
    }
    indices = chunks * ways;
    table =
        ConstantArray.withoutCopy(ElementType.INT, starts.add(chunks).add(blocks.size()).toArray());
    weights =
        ConstantArray.withoutCopy(
            ElementType.DOUBLE,
            blocks.list().stream().mapToDouble(b -> symmetry.dimension(b.coupled())).toArray());
  }

  /** Adds the steps to a job. The operands must have one precision. */
  public Supplier<Complex> record(Job job, DeviceData left, DeviceData right) {
    ScalarType type = left.type().isComplex() ? left.type() : right.type();
    ElementType<?> real = DeviceData.real(type);
    DeviceBuffer<?> sumsRe = job.scratchUninitialized(real, indices);
    DeviceBuffer<?> sumsIm = job.scratchUninitialized(real, indices);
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

  /** Adds the steps of a norm to a job. It is right wherever a double can hold it. */
  public Supplier<Double> recordNorm(Job job, DeviceData tensor) {
    ScalarType type = tensor.type();
    ElementType<?> real = DeviceData.real(type);
    Number safe = type.isSinglePrecision() ? (Number) SAFE_FLOAT : (Number) SAFE_DOUBLE;
    DeviceBuffer<?> pairs = job.scratchUninitialized(real, 2L * indices);
    job.launch(
        SQUARES
            .of(type)
            .over(indices)
            .with(
                weights.length(),
                ways,
                table,
                weights.withPrecision(real),
                tensor.buffer(),
                safe,
                pairs));
    for (int count = indices; count > HOST_LENGTH; count = (int) pairs.length() / 2) {
      int shares = (count - 1) / SHARE + 1;
      DeviceBuffer<?> merged = job.scratchUninitialized(real, 2L * shares);
      job.launch(MERGE.of(type).over(shares).with(count, shares, pairs, merged));
      pairs = merged;
    }
    Supplier<?> last = job.read(pairs, 0, (int) pairs.length());
    return () -> rootOfSum(new Numbers(type, last.get()));
  }

  /** As merge-squares.kernel, in doubles. */
  private static double rootOfSum(Numbers pairs) {
    double largest = 0;
    for (int i = 0; i < pairs.length(); i += 2) {
      largest = Math.max(largest, pairs.get(i));
    }
    double sum = 0;
    for (int i = 0; i < pairs.length(); i += 2) {
      double ratio = pairs.get(i) == largest ? 1 : pairs.get(i) / largest;
      sum += pairs.get(i + 1) * ratio * ratio;
    }
    return largest * Math.sqrt(sum);
  }

  private static Variants inChunks(String file) {
    return new Variants(
        kernel -> kernel.withConstants(Map.of("SHARE", SHARE)), "chunks.kernel", file);
  }

  public long bytes() {
    return (long) Integer.BYTES * table.length() + (long) Double.BYTES * weights.length();
  }
}
