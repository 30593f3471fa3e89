package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.ExpressionException;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Inputs;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One expression, compiled for a mesh.
 *
 * @param inputs the names of the fields that it reads, by slot
 * @param fieldType empty if its value is a number
 * @param renumbered whether its buffers are in the order of a renumbered copy of the mesh
 */
public record Evaluation(
    Expression expression,
    Plan plan,
    List<String> inputs,
    Optional<FieldType> fieldType,
    boolean renumbered) {
  /**
   * Compiles for the mesh in the user's numbering, unless reordering the fields would pay.
   *
   * @param ordered gives the tables of a renumbered copy, or {@code asGiven} if the mesh needs none
   */
  public static Evaluation compile(
      Expression expression,
      Map<String, FieldType> types,
      DecOptions options,
      Tables asGiven,
      Supplier<Tables> ordered,
      Target target) {
    Lowering lowering = new Lowering(asGiven.domain().complex().dimension(), options, types);
    Value value = lowering.value(expression);
    Node root = lowering.nodeOf(value);
    Tables tables = Reordering.paysFor(root) ? ordered.get() : asGiven;
    List<Result> result = List.of(Result.of(root, "result"));
    Plan plan = Planner.plan(lowering.graph(), result, tables, target, options.fusion());
    List<String> inputs = lowering.inputs().slots().stream().map(Inputs.Slot::field).toList();
    return new Evaluation(
        expression,
        plan,
        inputs,
        value instanceof Value.Form form ? Optional.of(form.type()) : Optional.empty(),
        !tables.equals(asGiven));
  }

  /** The type of its value, which must be a field. */
  public FieldType type() {
    return fieldType.orElseThrow(() -> Lowering.notAField(expression));
  }

  public void requireNumber() {
    if (fieldType.isPresent()) {
      throw new ExpressionException(
          "it is %s, not a number. Use sum, integral, norm, min or max.".formatted(type()),
          expression.toString(),
          0);
    }
  }

  public static Explanation explain(Plan plan) {
    return new Explanation(
        plan.steps().stream()
            .map(
                step ->
                    step instanceof Plan.Solve solve
                        ? Solver.explain(
                            solve.system(), solve.formula(), solve.over(), plan.target())
                        : ((Plan.Gather) step).explanation())
            .toList());
  }

  /**
   * Adds its steps to a job, which fails if a solve does.
   *
   * @param result keeps its values unless every solve converges. It may be one of the fields
   */
  public void addTo(
      Job job, List<DeviceBuffer<?>> fields, DeviceBuffer<?> result, DecOptions options) {
    addTo(job, plan, fields, result, options);
  }

  /** The same for any plan with one result. */
  static void addTo(
      Job job,
      Plan plan,
      List<DeviceBuffer<?>> fields,
      DeviceBuffer<?> result,
      DecOptions options) {
    Memory scratch = new Memory(job, plan.target().real(), false);
    int length = (int) result.length();
    if (plan.solves() == 0) {
      // A kernel must not overwrite what its neighbours gather.
      boolean isRead = fields.contains(result);
      DeviceBuffer<?> output = isRead ? scratch.reals(length) : result;
      new Workspace(plan, scratch, options, null)
          .bind(Binding.of(fields, output), job::launch, job::loop);
      if (isRead) {
        Memory.copy(job, output, result);
      }
      return;
    }
    int[] clean = Status.clean(0);
    DeviceBuffer<int[]> status = job.scratch(INT, clean.length);
    job.write(status, 0, clean);
    DeviceBuffer<?> output = scratch.reals(length);
    new Workspace(plan, scratch, options, status)
        .bind(Binding.of(fields, output), job::launch, job::loop);
    job.launch(
        new Kernels(plan.target())
            .each("accept", length)
            .with(plan.solves(), status, output, result));
    Supplier<int[]> outcome = job.read(status, 0, clean.length);
    job.check(() -> SolveFailures.requireNone(outcome.get(), Status.NEVER, clock -> ""));
  }
}
