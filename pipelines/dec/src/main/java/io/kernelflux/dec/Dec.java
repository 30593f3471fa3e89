package io.kernelflux.dec;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.run.Assembler;
import io.kernelflux.dec.internal.run.Evaluation;
import io.kernelflux.dec.internal.run.Memory;
import io.kernelflux.dec.internal.run.SimulationPlan;
import io.kernelflux.dec.internal.run.Stepper;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.Loggers;

/**
 * Discrete exterior calculus on one device. Immutable and cheap to make. Every operation is cold:
 * nothing runs until subscription, and each subscription runs it once.
 *
 * <pre>{@code
 * Mono<Field> rate = Dec.on(device).evaluate("laplacian(u) - codiff(wedge(u, a))", Map.of("u", u, "a", a));
 * }</pre>
 *
 * <p>An expression is compiled when it is first used on a mesh. Its tables are built when a device
 * first needs them, and stay in that device's cache of constants.
 *
 * <p><strong>Errors</strong> are signalled, not thrown. Before anything is launched: {@link
 * ExpressionException} if the types do not fit, {@link IllegalArgumentException} for fields of
 * different meshes, and {@link InvalidMeshException} if a star would divide by a dual volume of 0.
 * Later: {@link SolverException} if a solve does not converge or has no solution, and those of a
 * {@link Job}.
 */
public final class Dec {
  private final Device device;
  private final DecOptions options;
  private final Target target;

  private Dec(Device device, DecOptions options) {
    this.device = device;
    this.options = options;
    this.target = Target.of(device.info(), options.precision());
  }

  public static Dec on(Device device) {
    return on(device, DecOptions.defaults());
  }

  public static Dec on(Device device, DecOptions options) {
    return new Dec(device, options);
  }

  /** Like {@link #evaluate(Expression, Map)}, from text. */
  public Mono<Field> evaluate(String expression, Map<String, Field> fields) {
    return Mono.defer(() -> evaluate(Expression.parse(expression), fields));
  }

  /**
   * Emits the value of an expression. Upload, kernels and download are one job.
   *
   * <p><strong>Leases:</strong> none. It waits for memory that running jobs will give back.
   *
   * <p><strong>Cancellation:</strong> a solve stops between iterations. The memory is freed once
   * the device has finished.
   */
  public Mono<Field> evaluate(Expression expression, Map<String, Field> fields) {
    Map<String, Field> given = Map.copyOf(fields);
    return Mono.defer(
        () -> {
          Mesh mesh = Fields.commonMesh(given);
          return compile(expression, mesh, Fields.mapValues(given, Field::type))
              .flatMap(compiled -> device.submit(job -> evaluate(job, compiled, mesh, given)));
        });
  }

  /** Like {@link #evaluateNumber(Expression, Map)}, from text. */
  public Mono<Double> evaluateNumber(String expression, Map<String, Field> fields) {
    return Mono.defer(() -> evaluateNumber(Expression.parse(expression), fields));
  }

  /**
   * Like {@link #evaluate(Expression, Map)}, for an expression whose value is a number, such as
   * {@code norm(u - v) / norm(v)}. On one device it has the same bits on every run.
   */
  public Mono<Double> evaluateNumber(Expression expression, Map<String, Field> fields) {
    Map<String, Field> given = Map.copyOf(fields);
    return Mono.defer(
            () ->
                compile(expression, Fields.commonMesh(given), Fields.mapValues(given, Field::type)))
        .doOnNext(Evaluation::requireNumber)
        .flatMap(compiled -> device.submit(job -> values(job, compiled, given, 1)))
        .map(values -> values[0]);
  }

  /**
   * Sets a field on the device to the value of an expression, which may read that field too.
   *
   * <p><strong>Leases:</strong> exclusive on the result and shared on the fields that are read,
   * until the device has finished. The first use of an expression on a mesh holds them all
   * exclusively, also while it compiles, and so does every use that runs on a renumbered mesh.
   *
   * <p><strong>Cancellation:</strong> all values are replaced, or none. A solve stops between
   * iterations, and then the result keeps its old values, as it does on a {@link SolverException}.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} if the result has another type or
   * mesh, or if a field has another precision than the options.
   */
  public Mono<Void> evaluateInto(
      DeviceField result, Expression expression, Map<String, DeviceField> fields) {
    return new Assignment(options, target, result, expression, Map.copyOf(fields)).submitTo(device);
  }

  /**
   * Like {@link #evaluateInto}, as steps of a job. If a solve fails, the job's other steps still
   * run, and then the job fails. An expression that is new to the mesh is compiled on the calling
   * thread; {@link #explain(Expression, Mesh, Map)} compiles one ahead.
   */
  public void evaluateIn(
      Job job, DeviceField result, Expression expression, Map<String, DeviceField> fields) {
    new Assignment(options, target, result, expression, fields).addTo(job);
  }

  /**
   * Solves a linear equation. Its matrix is made on a worker thread, and the iterations are a
   * device loop. A field that has the unknown's name is ignored. A name that is none of these
   * fields is looked up among the {@linkplain Mesh#field mesh's regions and fields}.
   *
   * <p><strong>Leases:</strong> none. It waits for memory that running jobs will give back.
   *
   * <p><strong>Cancellation:</strong> stops between iterations.
   *
   * <p><strong>Errors:</strong> {@link ExpressionException} at the first term that is not linear;
   * {@link IllegalArgumentException} if a coefficient is not finite; {@link SolverException} if
   * there is no solution, or the true residual does not reach the tolerance.
   */
  public Mono<Solution> solve(Equation equation, Map<String, Field> fields) {
    return solve(equation, fields, progress -> {});
  }

  /** Also tells an observer, now and then and one call at a time, how far the iterations are. */
  public Mono<Solution> solve(
      Equation equation, Map<String, Field> fields, Consumer<? super Solution.Progress> observer) {
    return new Solving(device, options, equation, Map.copyOf(fields)).solve(observer);
  }

  /** Emits the method that would solve an equation, and what an iteration moves. */
  public Mono<Explanation> explain(Equation equation, Map<String, Field> fields) {
    return new Solving(device, options, equation, Map.copyOf(fields)).explain();
  }

  /**
   * Emits the modes whose eigenvalues are nearest to 0, by rising magnitude, and each eigenvalue as
   * often as it is repeated. The null space of curl curl is left out. The other fields are the
   * expression's coefficients.
   *
   * <p><strong>Leases:</strong> none. It first waits for room for about 14 vectors for each mode.
   *
   * <p><strong>Cancellation:</strong> stops between the iterations of a solve, and frees them.
   *
   * <p><strong>Errors:</strong> {@link ExpressionException} if the expression is not linear; {@link
   * IllegalArgumentException} if it is not symmetric, or has too few modes; {@link SolverException}
   * if the search does not converge.
   */
  public Mono<List<Mode>> eigen(Eigenproblem problem, Map<String, Field> fields) {
    return eigen(problem, fields, progress -> {});
  }

  /** Also tells an observer, one call at a time, how far the search is. */
  public Mono<List<Mode>> eigen(
      Eigenproblem problem, Map<String, Field> fields, Consumer<? super Mode.Progress> observer) {
    return problem.solve(device, options, Map.copyOf(fields), observer);
  }

  /**
   * Emits the matrix of an expression that is linear in one field, with a row for each value of the
   * result and a column for each of that field. The other fields are its coefficients.
   *
   * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> changes nothing.
   *
   * <p><strong>Errors:</strong> {@link ExpressionException} if it is not linear; {@link
   * IllegalArgumentException} if the matrix is dense, as that of an inverse Whitney star is.
   */
  public Mono<OperatorMatrix> matrix(
      Expression expression, Mesh mesh, String unknown, FieldType type, Map<String, Field> fields) {
    Map<String, Field> given = Map.copyOf(fields);
    return Assembler.onWorker(() -> new Assembler(device, Plans.of(mesh).tables(), target, options))
        .flatMap(assembler -> OperatorMatrix.of(assembler, expression, mesh, unknown, type, given));
  }

  /**
   * Runs a simulation, and emits its state at the start and then at each snapshot. The state stays
   * on the device, where steps are replayed from a recording.
   *
   * <p><strong>Backpressure:</strong> it runs at most one snapshot ahead of the subscriber.
   *
   * <p><strong>Leases:</strong> none. It first waits for room for its state, and lets other work on
   * the device through every few milliseconds, or after each step if that takes longer.
   *
   * <p><strong>Cancellation:</strong> stops at the next such point, and frees the state.
   *
   * <p><strong>Errors:</strong> {@link SimulationException}, with the step and the field, as soon
   * as a value is NaN or infinite. {@link SolverException} if an implicit step's solve fails.
   */
  public Flux<Snapshot> simulate(Simulation simulation) {
    return simulate(simulation, Dec::warn);
  }

  /**
   * Also gives its warnings to {@code notes} rather than the log, such as that a stiff term cannot
   * be implicit.
   */
  public Flux<Snapshot> simulate(Simulation simulation, Consumer<String> notes) {
    return compile(simulation, notes)
        .flatMapMany(plan -> Stepper.run(device, plan, simulation.initial(), options));
  }

  /**
   * Emits the kernels of an expression and the bytes that they move. It launches nothing.
   *
   * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> changes nothing.
   */
  public Mono<Explanation> explain(Expression expression, Mesh mesh, Map<String, FieldType> types) {
    Map<String, FieldType> given = Map.copyOf(types);
    return Mono.defer(() -> compile(expression, mesh, given))
        .map(compiled -> Evaluation.explain(compiled.plan()));
  }

  /**
   * Likewise for a time step, with each kernel once: the rates, and the updates fused with them.
   */
  public Mono<Explanation> explain(Simulation simulation) {
    return compile(simulation, Dec::warn).map(SimulationPlan::explain);
  }

  /**
   * Runs {@code body} with copies of the fields on the device, which are freed however the body
   * ends. On a cancel that happens once the device has finished with them.
   *
   * <p><strong>Memory:</strong> it first waits for room for the fields.
   *
   * <p><strong>Leases:</strong> none but those of the body's operations.
   */
  public <T> Mono<T> using(
      Map<String, Field> fields,
      Function<? super Map<String, DeviceField>, ? extends Mono<? extends T>> body) {
    return this.<T>usingMany(fields, body).singleOrEmpty();
  }

  /** Like {@link #using}, for a body of many values. */
  public <T> Flux<T> usingMany(
      Map<String, Field> fields,
      Function<? super Map<String, DeviceField>, ? extends Publisher<? extends T>> body) {
    Map<String, Field> given = Fields.mapValues(fields, Function.identity());
    long values =
        given.values().stream()
            .mapToLong(each -> (long) DeviceField.copies(each) * each.length())
            .sum();
    return device.<Map<String, DeviceField>, T>usingMany(
        values * target.real().bytes(), job -> upload(job, given), body);
  }

  /**
   * Emits a copy of the field on the device. Prefer {@link #using}, which cannot leak it.
   *
   * <p><strong>Discard:</strong> the subscriber closes it. It is freed if the subscriber cancels
   * before receiving it, and after garbage collection if an operator drops it.
   *
   * <p><strong>Leases:</strong> none.
   */
  public Mono<DeviceField> upload(Field field) {
    return device.create(job -> upload(job, field));
  }

  private Map<String, DeviceField> upload(Job job, Map<String, Field> fields) {
    return Collections.unmodifiableMap(Fields.mapValues(fields, field -> upload(job, field)));
  }

  private DeviceField upload(Job job, Field field) {
    return new DeviceField(new Memory(job, target.real(), true), field);
  }

  private Mono<Evaluation> compile(Expression expression, Mesh mesh, Map<String, FieldType> types) {
    return Plans.of(mesh).evaluation(expression, types, options, target).compile();
  }

  private Mono<SimulationPlan> compile(Simulation simulation, Consumer<String> notes) {
    Plans plans = Plans.of(simulation.mesh());
    if (simulation.integrator() != Integrator.IMPLICIT) {
      return Mono.defer(() -> plans.simulation(simulation, options, target).compile());
    }
    return Assembler.onWorker(() -> new Assembler(device, plans.tables(), target, options))
        .flatMap(
            assembler ->
                SimulationPlan.implicit(
                    simulation.dynamics(),
                    simulation.types(),
                    simulation.initial(),
                    assembler,
                    notes));
  }

  private Supplier<Field> evaluate(
      Job job, Evaluation compiled, Mesh mesh, Map<String, Field> fields) {
    Supplier<double[]> values = values(job, compiled, fields, compiled.type().length(mesh));
    return () ->
        compiled.renumbered()
            ? Field.fromDevice(mesh, compiled.type(), values.get())
            : new Field(mesh, compiled.type(), values.get());
  }

  private Supplier<double[]> values(
      Job job, Evaluation compiled, Map<String, Field> fields, int length) {
    Memory scratch = new Memory(job, target.real(), false);
    List<DeviceBuffer<?>> inputs =
        Fields.buffers(
            compiled.inputs(),
            fields,
            field -> scratch.upload(compiled.renumbered() ? field.deviceValues() : field.array()));
    DeviceBuffer<?> output = scratch.reals(length);
    compiled.addTo(job, inputs, output, options);
    return Memory.read(job, output);
  }

  private static void warn(String note) {
    Loggers.getLogger(Dec.class).warn(note);
  }
}
