package io.kernelflux.dec;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Op.Solve.Method;
import io.kernelflux.dec.internal.linear.Matrices;
import io.kernelflux.dec.internal.linear.Problem;
import io.kernelflux.dec.internal.run.Assembler;
import io.kernelflux.dec.internal.run.Memory;
import io.kernelflux.dec.internal.run.SolveFailures;
import io.kernelflux.dec.internal.run.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Takes an {@link Equation} from its text to its {@link Solution}. */
record Solving(Device device, DecOptions options, Equation equation, Map<String, Field> fields) {
  /** What the status has for a residual of 0, which has no logarithm. */
  private static final int DIGITS_OF_ZERO = -300;

  private record Prepared(LoweredEquation lowered, Matrices matrices, Problem problem) {}

  Mono<Solution> solve(Consumer<? super Solution.Progress> observer) {
    return prepare().flatMap(prepared -> device.submit(job -> solve(job, prepared, observer)));
  }

  Mono<Explanation> explain() {
    return prepare()
        .map(prepared -> prepared.problem().system())
        .map(
            system ->
                Solver.explain(
                    system, equation.toString().strip(), system.rows() + " unknowns", target()))
        .map(step -> new Explanation(List.of(step)));
  }

  private Mono<Prepared> prepare() {
    return Assembler.onWorker(this::lower).flatMap(this::assemble);
  }

  private LoweredEquation lower() {
    return new LoweredEquation(equation, Fields.typesOn(equation.mesh(), fields), options);
  }

  private Mono<Prepared> assemble(LoweredEquation lowered) {
    Target target = Target.of(device.info(), options.precision());
    return new Assembler(device, Plans.of(equation.mesh()).tables(), target, options)
        .evaluate(lowered.lowering, lowered.needs(), Fields.valuesOn(equation.mesh(), fields))
        .flatMap(
            values ->
                Assembler.onWorker(
                    () ->
                        new Prepared(
                            lowered, values, lowered.problem(values, options.precision()))));
  }

  private Supplier<Solution> solve(
      Job job, Prepared prepared, Consumer<? super Solution.Progress> observer) {
    Problem problem = prepared.problem();
    Memory scratch = new Memory(job, ElementType.DOUBLE, false);
    int[] clean = Status.clean(0);
    DeviceBuffer<int[]> status = job.scratch(ElementType.INT, clean.length);
    job.name("solve");
    job.write(status, 0, clean);
    Solver solver = new Solver(problem.system(), target(), scratch, options, status);
    List<Supplier<double[]>> solutions = new ArrayList<>();
    List<Supplier<int[]>> outcomes = new ArrayList<>();
    for (double[] right : problem.rights()) {
      List<DeviceBuffer<?>> vector = List.of(scratch.upload(right));
      job.loop(solver.loop(vector, vector), status, now -> observer.accept(progress(now)));
      solutions.add(Memory.read(job, vector.get(0)));
      outcomes.add(job.read(status, 0, clean.length));
    }
    return () -> {
      outcomes.forEach(
          outcome -> SolveFailures.requireNone(outcome.get(), Status.NEVER, clock -> ""));
      double[] unknowns = problem.unknowns(solutions.stream().map(Supplier::get).toList());
      Solution.Progress end = progress(outcomes.get(0).get());
      return new Solution(
          prepared.lowered().field(problem, unknowns, prepared.matrices()),
          problem.system().method(),
          end.iterations(),
          end.residual(),
          prepared.lowered().inflows(problem, unknowns));
    };
  }

  private Solution.Progress progress(int[] status) {
    double digits = status[Status.RESIDUAL_DIGITS] / 1000.0;
    double fraction = digits / Math.log10(Solver.tolerance(Method.EQUATION, options));
    double residual = digits <= DIGITS_OF_ZERO ? 0 : Math.pow(10, digits);
    return new Solution.Progress(
        status[Status.ITERATIONS], residual, Math.max(0, Math.min(fraction, 1)));
  }

  /** Only the solver's own vectors go to the device, and those are doubles. */
  private Target target() {
    return Target.of(device.info(), Precision.DOUBLE);
  }
}
