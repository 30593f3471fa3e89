package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.DOUBLE;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Op.Solve.Method;
import io.kernelflux.dec.internal.run.Kernels.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Conjugate gradients as a device loop: the host sees no scalar until the job ends. In lasting
 * memory, a solve starts from the solution that it last left.
 *
 * <p>A matrix A that is not symmetric gets Craig's method, which is conjugate gradients on A A'. On
 * thin triangles the geometric star has eigenvalues all around 0, where BiCGStab diverges.
 */
final class Solver {
  /** One index adds up so many partial sums. */
  private static final int MOST_FINAL_SUMS = 32;

  // How often an iteration's own three kernels read or write a whole vector.
  private static final int VECTOR_READS = 10;
  private static final int VECTOR_WRITES = 3;

  /** The launch that multiplies a matrix and x into y. */
  interface Product {
    Launch of(DeviceBuffer<?> x, DeviceBuffer<?> y);
  }

  /** A system, as {@link Plan.Solve} describes it. */
  record Problem(
      Method method,
      Product matrix,
      Optional<Product> transposed,
      DeviceBuffer<?> right,
      DeviceBuffer<?> preconditioner,
      DeviceBuffer<?> solution) {}

  private final Kernels kernels;
  private final int n;
  private final boolean warm;
  private final DecOptions options;
  private final DeviceBuffer<int[]> status;
  private final DeviceBuffer<double[]> scalars;
  private final List<DeviceBuffer<double[]>> sums = new ArrayList<>();
  private final DeviceBuffer<?> residual;
  private final DeviceBuffer<?> direction;
  private final DeviceBuffer<?> product;

  /** For systems of n rows. */
  Solver(Target target, int n, Memory memory, DecOptions options, DeviceBuffer<int[]> status) {
    this.kernels = new Kernels(target);
    this.n = n;
    this.warm = memory.lasting();
    this.options = options;
    this.status = status;
    this.scalars = memory.buffer(DOUBLE, Kernels.SCALARS);
    this.residual = memory.reals(n);
    this.direction = memory.reals(n);
    this.product = memory.reals(n);
    levels(kernels, n).forEach(count -> sums.add(memory.buffer(DOUBLE, count)));
  }

  /** At most how many values its buffers hold. */
  static long values(Plan.Solve solve) {
    return 4L * solve.rows();
  }

  static Explanation.Step explain(Plan.Solve solve, Target target) {
    int products = solve.transposed().isPresent() ? 2 : 1;
    Explanation.Step product = solve.matrix().explanation();
    long vector = (long) solve.rows() * target.real().bytes();
    int reduction = levels(new Kernels(target), solve.rows()).size() + 1;
    return new Explanation.Step(
        solve.formula(),
        product.over(),
        true,
        products + 1 + 2 * reduction,
        products * product.bytesRead() + VECTOR_READS * vector,
        products * product.bytesWritten() + VECTOR_WRITES * vector,
        product.source());
  }

  Loop loop(Problem problem) {
    DeviceBuffer<?> m = problem.preconditioner();
    DeviceBuffer<?> b = problem.right();
    DeviceBuffer<?> x = problem.solution();
    List<Launch> prologue = new ArrayList<>();
    prologue.addAll(reduce(problem, Stage.AT_SCALE, "seed", warm ? 1 : 0, m, b, x, residual));
    prologue.addAll(reduce(problem, Stage.AT_NORM, "dot", scalars, b, residual));
    prologue.add(problem.matrix().of(x, product));
    prologue.addAll(reduce(problem, Stage.AT_START, "residual", scalars, m, b, product, residual));

    boolean symmetric = problem.transposed().isEmpty();
    List<Launch> phases = new ArrayList<>();
    problem.transposed().ifPresent(transposed -> phases.add(transposed.of(residual, product)));
    phases.add(
        kernels.each("direct", n).with(scalars, m, symmetric ? residual : product, direction));
    phases.add(problem.matrix().of(direction, product));
    phases.addAll(
        reduce(
            problem, Stage.AT_ALPHA, "dot", scalars, direction, symmetric ? product : direction));
    phases.addAll(
        reduce(problem, Stage.AT_TEST, "descend", scalars, m, direction, product, x, residual));
    return Loop.upTo(limit(), phases.toArray(Launch[]::new))
        .withPrologue(prologue.toArray(Launch[]::new));
  }

  /**
   * A pass that leaves a sum for each tile, their folding, and the scalars' step from the total.
   */
  private List<Launch> reduce(Problem problem, Stage stage, String pass, Object... operands) {
    List<Object> arguments = new ArrayList<>(List.of(n));
    arguments.addAll(List.of(operands));
    arguments.add(sums.get(0));
    List<Launch> launches = new ArrayList<>();
    launches.add(kernels.tiled(pass, n).with(arguments.toArray()));
    DeviceBuffer<double[]> last = sums.get(0);
    for (DeviceBuffer<double[]> next : sums.subList(1, sums.size())) {
      launches.add(
          kernels.tiled("fold", (int) last.length()).with((int) last.length(), last, next));
      last = next;
    }
    launches.add(
        kernels
            .each("steer", 1)
            .with(
                stage.code,
                (int) last.length(),
                last,
                tolerance(problem.method()),
                limit(),
                problem.method().code,
                scalars,
                status));
    return launches;
  }

  /** The star is an operator like any other, and so as exact as its precision allows. */
  private double tolerance(Method method) {
    boolean isDouble = kernels.target().precision() == Precision.DOUBLE;
    double usual = method != Method.POISSON ? (isDouble ? 1e-13 : 1e-7) : (isDouble ? 1e-10 : 1e-6);
    return options.solverTolerance().orElse(usual);
  }

  /** A curve needs an iteration for each vertex. */
  private int limit() {
    return options.solverIterations().orElse(Math.max(100_000, 2 * n));
  }

  /** How many sums each level of a reduction leaves. */
  private static List<Integer> levels(Kernels kernels, int values) {
    List<Integer> levels = new ArrayList<>();
    int count = values;
    do {
      count = kernels.tiles(count);
      levels.add(count);
    } while (count > MOST_FINAL_SUMS);
    return levels;
  }
}
