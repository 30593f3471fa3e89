package io.kernelflux.dec.internal.run;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Op.Solve.Method;
import io.kernelflux.dec.internal.linear.LinearSystem;
import io.kernelflux.dec.internal.linear.LinearSystem.Krylov;
import io.kernelflux.dec.internal.linear.SparseTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Solves a {@link LinearSystem} in a device loop: the host sees no scalar until the job ends. It
 * works in doubles, whatever the fields are, and accepts only a solution whose true residual it has
 * checked. In lasting memory, a solve inside an expression starts from the solution that it last
 * left.
 *
 * <p>Use it while its job is recorded. The scalar steps of the methods are in {@code steer.kernel}.
 */
@SuppressWarnings("EnumOrdinal") // Kernels get the same ordinals, and none is ever stored.
public final class Solver {
  /** One index adds up so many partial sums. */
  private static final int MOST_FINAL_SUMS = 32;

  // How often the kernels of an iteration of conjugate gradients read or write a whole vector.
  private static final int VECTOR_READS = 12;
  private static final int VECTOR_WRITES = 4;

  /** The points of an iteration at which the scalars change. */
  enum Stage {
    AT_SCALE,
    AT_NORM,
    AT_CURVATURE,
    AT_LENGTH,
    AT_TEST
  }

  private final LinearSystem system;
  private final Method method;
  private final Kernels kernels;
  private final int n;
  private final Memory memory;
  private final DecOptions options;
  private final DeviceBuffer<int[]> status;
  private final DeviceBuffer<double[]> scalars;
  private final Product product;
  private final List<DeviceBuffer<double[]>> sums = new ArrayList<>();

  // The right-hand side, the solution, the residual, and the matrix's factor and product.
  private final DeviceBuffer<double[]> b;
  private final DeviceBuffer<double[]> x;
  private final DeviceBuffer<double[]> r;
  private final DeviceBuffer<double[]> p;
  private final DeviceBuffer<double[]> q;

  /** The system's scaling, or a buffer for it if a mask leaves further rows out. */
  private final Object m;

  private final List<Launch> prologue = new ArrayList<>();
  private final List<Launch> phases = new ArrayList<>();

  /** For the system of an equation or of an implicit step. */
  public Solver(
      LinearSystem system,
      Target target,
      Memory memory,
      DecOptions options,
      DeviceBuffer<int[]> status) {
    this(system, Method.EQUATION, false, target, memory, options, status);
  }

  /** If it is {@code masked}, each loop is given a mask of further rows to leave out. */
  Solver(
      LinearSystem system,
      Method method,
      boolean masked,
      Target target,
      Memory memory,
      DecOptions options,
      DeviceBuffer<int[]> status) {
    this.system = system;
    this.method = method;
    this.kernels = new Kernels(target);
    this.n = system.rows();
    this.memory = memory;
    this.options = options;
    this.status = status;
    this.scalars = memory.doubles(Scalars.values().length);
    this.product = new Product(kernels, scalars);
    this.b = memory.doubles(n);
    this.x = memory.doubles(n);
    this.r = memory.doubles(n);
    this.p = memory.doubles(n);
    this.q = memory.doubles(n);
    this.m = masked ? memory.doubles(n) : system.scaling();
    levels(kernels, n).forEach(count -> sums.add(memory.doubles(2 * count)));
    if (system.krylov() == Krylov.CONJUGATE_GRADIENTS) {
      addGradients();
    } else {
      addMinres();
    }
    // An implicit step starts from 0, so that a resumed run has the bits of an unbroken one.
    int warm = memory.lasting() && method != Method.EQUATION ? 1 : 0;
    for (Stage stage : List.of(Stage.AT_SCALE, Stage.AT_NORM)) {
      prologue.addAll(reduce(stage, false, "seed", warm, scalars, m, b, x));
    }
  }

  /** At most how many bytes its buffers take. */
  public static long bytes(LinearSystem system) {
    long vectors = system.krylov() == Krylov.CONJUGATE_GRADIENTS ? 8 : 12;
    return Double.BYTES
        * (vectors * system.rows() + system.multigrid().map(Cycle::values).orElse(0L));
  }

  /** One iteration. */
  public static Explanation.Step explain(
      LinearSystem system, String formula, String over, Target target) {
    int reduction = levels(new Kernels(target), system.rows()).size() + 1;
    int cycle = system.multigrid().map(Cycle::launchCount).orElse(0);
    int launches =
        switch (system.krylov()) {
          case CONJUGATE_GRADIENTS -> 2 + 2 * reduction + (cycle > 0 ? cycle + reduction : 0);
          case MINRES -> 4 + 3 * reduction + Math.max(cycle, 1);
          case LSQR -> 2 * (4 + 2 * reduction + Math.max(cycle, 1));
        };
    int products = system.transposed().isPresent() ? 2 : 1;
    long tables = system.matrix().bytes() + system.multigrid().map(Cycle::tableBytes).orElse(0L);
    long vector = (long) system.rows() * Double.BYTES;
    return new Explanation.Step(
        formula + " by " + system.method(),
        over,
        true,
        launches,
        products * (tables + VECTOR_READS * vector),
        products * (VECTOR_WRITES * vector),
        "");
  }

  /** Reads a right-hand side for each field of the system, and writes a solution for each. */
  public Loop loop(List<DeviceBuffer<?>> right, List<DeviceBuffer<?>> solution) {
    return loop(right, null, solution);
  }

  Loop loop(
      List<DeviceBuffer<?>> right, @Nullable DeviceBuffer<?> mask, List<DeviceBuffer<?>> solution) {
    Optional<LinearSystem.Fields> maps = system.fields();
    DeviceBuffer<?> taken = maps.isPresent() ? q : b;
    DeviceBuffer<?> given = maps.isPresent() ? q : x;
    List<Launch> before = new ArrayList<>();
    List<Launch> after = new ArrayList<>();
    maps.ifPresent(each -> after.add(product.plain(each.trial(), x, q)));
    for (int field = 0, offset = 0; field < right.size(); field++) {
      int length = (int) right.get(field).length();
      before.add(kernels.each("take", length).with(offset, right.get(field), taken));
      after.add(kernels.each("give", length).with(offset, scalars, given, solution.get(field)));
      offset += length;
    }
    maps.ifPresent(each -> before.add(product.plain(each.test(), q, b)));
    if (mask != null) {
      before.add(kernels.each("hold", n).with(Cycle.STIFFNESS, mask, system.scaling(), m, p));
    }
    before.addAll(prologue);
    // Each check takes a turn of the loop too, so the limit is the kernel's to enforce.
    return Loop.upTo(Integer.MAX_VALUE, phases.toArray(Launch[]::new))
        .withPrologue(before.toArray(Launch[]::new))
        .withEpilogue(after.toArray(Launch[]::new));
  }

  private void addGradients() {
    boolean jacobi = system.multigrid().isEmpty();
    DeviceBuffer<?> z = jacobi ? r : memory.doubles(n);
    if (!jacobi) {
      phases.addAll(precondition(r, z));
      phases.addAll(reduce(Stage.AT_LENGTH, false, "dot", scalars, r, z));
    }
    phases.add(kernels.each("direct", n).with(jacobi ? 1 : 0, scalars, m, z, x, p));
    phases.add(multiply(system.matrix()));
    phases.addAll(reduce(Stage.AT_CURVATURE, false, "dot", scalars, p, q));
    phases.addAll(reduce(Stage.AT_TEST, false, "descend", scalars, m, p, q, x, r));
  }

  /** For LSQR, an iteration is one of MINRES with the matrix and one with its transpose. */
  private void addMinres() {
    DeviceBuffer<?> z = memory.doubles(n);
    DeviceBuffer<?> basis = memory.doubles(n);
    DeviceBuffer<?> direction = memory.doubles(n);
    Launch nextBasis = recur(Scalars.BASIS, q, basis);
    Launch nextDirection = recur(Scalars.DIRECTION, p, direction);
    List<Launch> preconditioner = precondition(basis, z);
    List<SparseTable> matrices = new ArrayList<>(List.of(system.matrix()));
    system.transposed().ifPresent(matrices::add);
    for (SparseTable matrix : matrices) {
      boolean transposed = !matrix.equals(system.matrix());
      phases.add(kernels.each("direct", n).with(0, scalars, m, z, x, p));
      phases.add(multiply(matrix));
      if (matrices.size() == 1) {
        phases.addAll(reduce(Stage.AT_CURVATURE, false, "dot", scalars, p, q));
      }
      phases.add(nextBasis);
      phases.addAll(preconditioner);
      phases.addAll(reduce(Stage.AT_LENGTH, transposed, "dot", scalars, basis, z));
      phases.add(nextDirection);
      phases.addAll(
          reduce(Stage.AT_TEST, transposed, "descend", scalars, m, direction, basis, x, r));
    }
  }

  private Launch recur(Scalars coefficients, DeviceBuffer<?> fresh, DeviceBuffer<?> last) {
    return kernels
        .each("recur", n)
        .with(coefficients.ordinal(), scalars, fresh, last, memory.doubles(n));
  }

  private Launch multiply(SparseTable matrix) {
    return product.of(Product.Mode.OPERATOR, new Product.Matrix(matrix, m), 0, b, p, q);
  }

  /** A cycle borrows q, and at the start finds the springs of held rows in p. */
  private List<Launch> precondition(DeviceBuffer<?> residual, DeviceBuffer<?> z) {
    if (system.multigrid().isEmpty()) {
      return List.of(kernels.each("scale", n).with(1.0, m, residual, z));
    }
    DeviceBuffer<double[]> springs = m instanceof DeviceBuffer<?> ? p : null;
    Cycle cycle = new Cycle(system.multigrid().get(), product, memory, m, springs, residual, z, q);
    prologue.addAll(cycle.preparation());
    return cycle.launches();
  }

  /**
   * A pass that leaves sums for each tile, their folding, and the scalars' step from the totals.
   */
  private List<Launch> reduce(Stage stage, boolean transposed, String pass, Object... operands) {
    List<Object> arguments = new ArrayList<>(List.of(n));
    arguments.addAll(List.of(operands));
    arguments.add(sums.get(0));
    List<Launch> launches = new ArrayList<>();
    launches.add(kernels.tiled(pass, n).with(arguments.toArray()));
    DeviceBuffer<double[]> last = sums.get(0);
    for (DeviceBuffer<double[]> next : sums.subList(1, sums.size())) {
      int pairs = (int) last.length() / 2;
      launches.add(kernels.tiled("fold", pairs).with(pairs, last, next));
      last = next;
    }
    launches.add(
        kernels
            .each("steer", 1)
            .with(
                stage.ordinal(),
                system.krylov().ordinal(),
                transposed ? 1 : 0,
                system.multigrid().isEmpty() ? 1 : 0,
                (int) last.length() / 2,
                last,
                tolerance(method, options),
                options.solverIterations().orElse(Math.max(100_000, 2 * n)),
                method.code,
                scalars,
                status));
    return launches;
  }

  /** A star is an operator like any other, and so as exact as the fields' precision allows. */
  public static double tolerance(Method method, DecOptions options) {
    boolean isDouble = options.precision() == Precision.DOUBLE;
    double usual = method.isStar() ? (isDouble ? 1e-13 : 1e-7) : (isDouble ? 1e-10 : 1e-6);
    return options.solverTolerance().orElse(usual);
  }

  /** How many pairs of sums each level of a reduction leaves. */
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
