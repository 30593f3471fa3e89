package io.kernelflux.dec.internal.run;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Value;
import io.kernelflux.dec.internal.syntax.Syntax;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One expression, compiled for a mesh.
 *
 * @param inputs the names of the fields that it reads, by slot
 */
public record Evaluation(Plan plan, List<String> inputs, FieldType type) {
  public static Evaluation compile(
      Syntax syntax,
      Map<String, FieldType> types,
      DecOptions options,
      Tables tables,
      Target target) {
    Lowering lowering = new Lowering(tables.domain().complex().dimension(), options, types);
    Value.Form value = lowering.lower(syntax);
    List<Result> result = List.of(Result.of(value.node(), "result"));
    Plan plan = Planner.plan(lowering.graph(), result, tables, target, options.fusion());
    return new Evaluation(plan, lowering.inputs(), value.type());
  }

  public static Explanation explain(Plan plan) {
    return new Explanation(
        plan.steps().stream()
            .map(
                step ->
                    step instanceof Plan.Solve solve
                        ? Solver.explain(solve, plan.target())
                        : ((Plan.Gather) step).explanation())
            .toList());
  }

  /** Adds its steps to a job, and returns what throws afterwards if a solve has failed. */
  public Runnable addTo(
      Job job, List<DeviceBuffer<?>> fields, DeviceBuffer<?> output, DecOptions options) {
    Memory scratch = new Memory(job, plan.target().real(), false);
    Binding binding = Binding.of(fields, output);
    if (!plan.solves()) {
      new Workspace(plan, scratch, options, null).bind(binding, job::launch, job::loop);
      return () -> {};
    }
    int[] clean = Status.clean(0);
    DeviceBuffer<int[]> status = job.scratch(INT, clean.length);
    job.write(status, 0, clean);
    new Workspace(plan, scratch, options, status).bind(binding, job::launch, job::loop);
    Supplier<int[]> outcome = job.read(status, 0, clean.length);
    return () -> Solver.requireConverged(outcome.get(), "");
  }
}
