package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.DOUBLE;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.SolverException;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Op.Method;
import io.kernelflux.dec.internal.run.Kernels.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Linear solves of one size, as device loops: the host sees no scalar until the job ends. In
 * lasting memory, each starts from the solution that it last left.
 */
final class Solver {
  /** One index adds up so many pairs of partial sums. */
  private static final int MOST_FINAL_SUMS = 256;

  /** By so much may BiCGStab's true residual exceed the one that it updates. */
  private static final double DRIFT = 1e4;

  /** A system, with a matrix that is the launch that multiplies one buffer into another. */
  record Problem(
      Method method,
      BiFunction<DeviceBuffer<?>, DeviceBuffer<?>, Launch> matrix,
      DeviceBuffer<?> right,
      DeviceBuffer<?> preconditioner,
      DeviceBuffer<?> solution) {}

  /**
   * What an iteration does: products with the matrix, reductions, and other launches and passes.
   */
  private record Work(int products, int reductions, int launches, int reads, int writes) {
    static Work of(Method method) {
      return method == Method.BICGSTAB ? new Work(2, 3, 2, 14, 4) : new Work(1, 2, 1, 10, 3);
    }
  }

  private final Kernels kernels;
  private final int n;
  private final Memory memory;
  private final DecOptions options;
  private final DeviceBuffer<int[]> status;
  private final DeviceBuffer<double[]> scalars;
  private final List<DeviceBuffer<double[]>> sums = new ArrayList<>();
  private final List<DeviceBuffer<?>> vectors = new ArrayList<>();

  Solver(Target target, int n, Memory memory, DecOptions options, DeviceBuffer<int[]> status) {
    this.kernels = new Kernels(target);
    this.n = n;
    this.memory = memory;
    this.options = options;
    this.status = status;
    this.scalars = memory.buffer(DOUBLE, Kernels.SCALARS);
    levels(kernels, n).forEach(pairs -> sums.add(memory.buffer(DOUBLE, 2 * pairs)));
  }

  /** About how many values its vectors hold. */
  static long values(Plan.Solve solve) {
    return (solve.method() == Method.BICGSTAB ? 6L : 4L) * solve.rows();
  }

  static Explanation.Step explain(Plan.Solve solve, Target target) {
    Work work = Work.of(solve.method());
    Explanation.Step product = solve.matrix().explanation();
    long vector = (long) solve.rows() * target.real().bytes();
    int reduction = levels(new Kernels(target), solve.rows()).size() + 1;
    return new Explanation.Step(
        solve.formula()
            + (solve.method() == Method.BICGSTAB ? ", by BiCGStab" : ", by conjugate gradients"),
        product.over(),
        true,
        work.products() + work.reductions() * reduction + work.launches(),
        work.products() * product.bytesRead() + work.reads() * vector,
        work.products() * product.bytesWritten() + work.writes() * vector,
        product.source());
  }

  /** Throws if the status tells of a failed solve. The place, if any, begins with a space. */
  static void requireConverged(int[] status, String place) {
    if (status[Status.FAILED_METHOD] == 0) {
      return;
    }
    boolean ofStar = status[Status.FAILED_METHOD] == code(Method.BICGSTAB);
    throw new SolverException(
        "%s did not converge%s: after %d iterations its relative residual is about 1e%d. %s"
            .formatted(
                ofStar ? "The solve for the geometric star of a dual 1-form" : "The Poisson solve",
                place,
                status[Status.FAILED_ITERATIONS],
                status[Status.FAILED_RESIDUAL],
                ofStar
                    ? "Thin triangles are the usual cause. Use the diagonal star, or allow more"
                        + " iterations or a larger tolerance."
                    : "Allow more iterations or a larger tolerance."));
  }

  Loop loop(Problem problem) {
    List<Launch> prologue = new ArrayList<>();
    int warm = memory.lasting() ? 1 : 0;
    prologue.add(kernels.each("seed", n).with(warm, problem.preconditioner(), problem.solution()));
    prologue.addAll(residual(problem, Stage.AT_START));
    boolean symmetric = problem.method() == Method.CONJUGATE_GRADIENTS;
    List<Launch> iteration = symmetric ? conjugateGradients(problem) : bicgstab(problem);
    return Loop.upTo(limit(problem.method()), array(iteration))
        .withPrologue(array(prologue))
        .withEpilogue(array(symmetric ? List.of() : residual(problem, Stage.AT_END)));
  }

  private List<Launch> residual(Problem problem, Stage stage) {
    DeviceBuffer<?> r = vector(0);
    DeviceBuffer<?> ax = vector(1);
    List<Launch> launches = new ArrayList<>();
    launches.add(problem.matrix().apply(problem.solution(), ax));
    launches.addAll(
        reduce(problem, stage, "residual", problem.right(), ax, problem.preconditioner(), r));
    return launches;
  }

  private List<Launch> conjugateGradients(Problem problem) {
    DeviceBuffer<?> m = problem.preconditioner();
    DeviceBuffer<?> r = vector(0);
    DeviceBuffer<?> ap = vector(1);
    DeviceBuffer<?> p = vector(2);
    List<Launch> phases = new ArrayList<>();
    phases.add(kernels.each("cg-direct", n).with(scalars, m, r, p));
    phases.add(problem.matrix().apply(p, ap));
    phases.addAll(reduce(problem, Stage.AT_ALPHA, "dots", p, ap));
    phases.addAll(
        reduce(problem, Stage.AT_TEST, "cg-update", scalars, m, p, ap, problem.solution(), r));
    return phases;
  }

  private List<Launch> bicgstab(Problem problem) {
    DeviceBuffer<?> x = problem.solution();
    DeviceBuffer<?> r = vector(0);
    DeviceBuffer<?> ap = vector(1);
    DeviceBuffer<?> p = vector(2);
    DeviceBuffer<?> ar = vector(3);
    DeviceBuffer<?> shadow = vector(4);
    List<Launch> phases = new ArrayList<>();
    phases.add(kernels.each("bicgstab-direct", n).with(scalars, r, ap, p, shadow));
    phases.add(problem.matrix().apply(p, ap));
    phases.addAll(reduce(problem, Stage.AT_ALPHA, "dots", shadow, ap));
    phases.add(kernels.each("bicgstab-half", n).with(scalars, ap, r));
    phases.add(problem.matrix().apply(r, ar));
    phases.addAll(reduce(problem, Stage.AT_OMEGA, "dots", r, ar));
    phases.addAll(reduce(problem, Stage.AT_TEST, "bicgstab-update", scalars, shadow, p, ar, x, r));
    return phases;
  }

  /** A pass that leaves two sums for each tile, their folding, and the scalars' step from them. */
  private List<Launch> reduce(Problem problem, Stage stage, String pass, Object... operands) {
    List<Object> arguments = new ArrayList<>(List.of(n));
    arguments.addAll(List.of(operands));
    arguments.add(sums.get(0));
    List<Launch> launches = new ArrayList<>();
    launches.add(kernels.tiled(pass, n).with(arguments.toArray()));
    DeviceBuffer<double[]> last = sums.get(0);
    for (DeviceBuffer<double[]> next : sums.subList(1, sums.size())) {
      launches.add(kernels.tiled("fold", pairs(last)).with(pairs(last), last, next));
      last = next;
    }
    Method method = problem.method();
    double tolerance = tolerance(method) * (stage == Stage.AT_END ? DRIFT : 1);
    double breakdown = method == Method.BICGSTAB ? (isDouble() ? 1e-10 : 1e-6) : 0;
    launches.add(
        kernels
            .each("steer", 1)
            .with(
                stage.code(),
                pairs(last),
                last,
                tolerance,
                breakdown,
                limit(method),
                code(method),
                scalars,
                status));
    return launches;
  }

  private double tolerance(Method method) {
    double usual =
        method == Method.BICGSTAB ? (isDouble() ? 1e-13 : 1e-7) : (isDouble() ? 1e-10 : 1e-6);
    return options.solverTolerance().orElse(usual);
  }

  /** On a curve, conjugate gradients need an iteration for each vertex. */
  private int limit(Method method) {
    double usual = method == Method.BICGSTAB ? 10_000 : 10_000 + 2.0 * n;
    return options.solverIterations().orElse((int) usual);
  }

  private boolean isDouble() {
    return kernels.target().precision() == Precision.DOUBLE;
  }

  private DeviceBuffer<?> vector(int number) {
    while (vectors.size() <= number) {
      vectors.add(memory.reals(n));
    }
    return vectors.get(number);
  }

  /** How many pairs of sums each level of a reduction leaves. */
  private static List<Integer> levels(Kernels kernels, int values) {
    List<Integer> levels = new ArrayList<>();
    int pairs = values;
    do {
      pairs = kernels.tiles(pairs);
      levels.add(pairs);
    } while (pairs > MOST_FINAL_SUMS);
    return levels;
  }

  private static int code(Method method) {
    return method == Method.BICGSTAB ? 2 : 1;
  }

  private static int pairs(DeviceBuffer<?> sums) {
    return (int) sums.length() / 2;
  }

  private static Launch[] array(List<Launch> launches) {
    return launches.toArray(Launch[]::new);
  }
}
