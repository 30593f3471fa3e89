package io.kernelflux.dec.internal.run;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.dec.internal.linear.Multigrid;
import io.kernelflux.dec.internal.run.Product.Matrix;
import io.kernelflux.dec.internal.run.Product.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A V-cycle of a {@link Multigrid}, with its buffers. It smooths with a Chebyshev polynomial, which
 * is the same on every device.
 *
 * <p>The rows that a mask on the device holds are not known when the hierarchy is built. So the
 * finest level leaves them out, and on the coarser levels they are springs, added to the diagonal.
 */
final class Cycle {
  /** A held row's spring, as a share of the sum of its magnitudes. */
  static final double STIFFNESS = 0.25;

  /** The eigenvalues that smoothing damps are those from here up to 1, the most there can be. */
  private static final double LOW = 0.15;

  /** Steps before and after the coarse correction. They cost little below the finest level. */
  private static final int FINEST_STEPS = 1;

  private static final int COARSE_STEPS = 2;

  private final Product product;
  private final List<Multigrid.Level> levels;
  private final List<Buffers> buffers = new ArrayList<>();
  private final List<Launch> preparation = new ArrayList<>();

  /** A level's matrix, and its right-hand side, its solution and a spare vector. */
  private record Buffers(
      Matrix matrix, DeviceBuffer<?> b, DeviceBuffer<?> x, DeviceBuffer<?> spare) {}

  /**
   * A cycle that sets z to about the solution for r.
   *
   * @param scaling of the finest level
   * @param springs of the finest level, if a mask holds some of its rows
   */
  Cycle(
      Multigrid multigrid,
      Product product,
      Memory memory,
      Object scaling,
      @Nullable DeviceBuffer<double[]> springs,
      DeviceBuffer<?> r,
      DeviceBuffer<?> z,
      DeviceBuffer<?> spare) {
    this.product = product;
    this.levels = multigrid.levels();
    buffers.add(new Buffers(new Matrix(levels.get(0).matrix(), scaling), r, z, spare));
    DeviceBuffer<double[]> finer = springs;
    for (int depth = 1; depth < levels.size(); depth++) {
      Multigrid.Level level = levels.get(depth);
      int n = level.matrix().rows();
      Matrix matrix = new Matrix(level.matrix(), level.scaling());
      if (finer != null) {
        DeviceBuffer<double[]> own = memory.doubles(n);
        matrix = new Matrix(level.matrix(), memory.doubles(n), own);
        preparation.add(product.plain(transfer(depth - 1).down(), finer, own));
        preparation.add(
            product.kernels().each("stiffen", n).with(level.scaling(), own, matrix.scaling()));
        finer = own;
      }
      buffers.add(new Buffers(matrix, memory.doubles(n), memory.doubles(n), memory.doubles(n)));
    }
  }

  /** At most how many doubles its own buffers hold. */
  static long values(Multigrid multigrid) {
    return 5 * multigrid.levels().stream().skip(1).mapToLong(each -> each.matrix().rows()).sum();
  }

  static int launchCount(Multigrid multigrid) {
    int between = multigrid.levels().size() - 2;
    return (2 * FINEST_STEPS + 3) + between * (2 * COARSE_STEPS + 3) + 2;
  }

  static long tableBytes(Multigrid multigrid) {
    long bytes = 0;
    for (Multigrid.Level level : multigrid.levels()) {
      bytes += 2L * (bytes == 0 ? FINEST_STEPS : COARSE_STEPS) * level.matrix().bytes();
      bytes += level.toCoarser().map(each -> each.up().bytes() + each.down().bytes()).orElse(0L);
    }
    return bytes;
  }

  /** What must run once the finest level's springs are known. */
  List<Launch> preparation() {
    return preparation;
  }

  List<Launch> launches() {
    List<Launch> launches = new ArrayList<>();
    addLevel(0, launches);
    return launches;
  }

  /** Each step of smoothing writes the other vector. Their number is even, so x has the result. */
  private void addLevel(int depth, List<Launch> launches) {
    Buffers own = buffers.get(depth);
    Matrix a = own.matrix();
    double[] dampings = dampings(depth);
    DeviceBuffer<?>[] vectors = {own.spare(), own.x()};
    launches.add(
        product
            .kernels()
            .each("scale", a.table().rows())
            .with(dampings[0], a.scaling(), own.b(), vectors[0]));
    for (int step = 1; step < 2 * dampings.length; step++) {
      DeviceBuffer<?> x = vectors[(step + 1) % 2];
      DeviceBuffer<?> other = vectors[step % 2];
      if (step == dampings.length && depth + 1 < levels.size()) {
        Buffers coarse = buffers.get(depth + 1);
        Matrix down = new Matrix(transfer(depth).down(), other);
        Matrix up = new Matrix(transfer(depth).up(), a.scaling());
        launches.add(product.of(Mode.RESIDUAL, a, 0, own.b(), x, other));
        launches.add(product.of(Mode.RESTRICT, down, 0, other, other, coarse.b()));
        addLevel(depth + 1, launches);
        launches.add(product.of(Mode.CORRECT, up, 0, coarse.x(), coarse.x(), x));
      }
      launches.add(product.of(Mode.SMOOTH, a, dampings[step % dampings.length], own.b(), x, other));
    }
  }

  /** 1 over each root of the polynomial. */
  private double[] dampings(int depth) {
    Multigrid.Level level = levels.get(depth);
    if (level.toCoarser().isEmpty()) {
      return new double[] {1};
    }
    double[] dampings = new double[depth == 0 ? FINEST_STEPS : COARSE_STEPS];
    Arrays.setAll(
        dampings, k -> 2 / (1 + LOW + (1 - LOW) * Math.cos(Math.PI * (k + 0.5) / dampings.length)));
    return dampings;
  }

  private Multigrid.Transfer transfer(int depth) {
    return levels.get(depth).toCoarser().orElseThrow();
  }
}
