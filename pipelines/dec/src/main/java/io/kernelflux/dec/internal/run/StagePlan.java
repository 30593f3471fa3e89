package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A stage of a time step, compiled: the rates of all fields, fused with their update. Every stage
 * runs this one plan, on other buffers and with other coefficients. Parameter 0 is the coefficient
 * of the stage's own slope, and parameter j + 1 that of slope j.
 */
public final class StagePlan {
  /** The fields that change, in order, and those of them that a mask holds partly fixed. */
  public record Rates(
      List<String> order,
      Map<String, Expression> byField,
      Set<String> masked,
      Integrator integrator) {}

  final Scheme scheme;
  final List<String> evolving;
  final List<Slot> inputs;
  final List<Slot> outputs = new ArrayList<>();
  private final Plan plan;

  public StagePlan(
      Rates rates, Map<String, FieldType> types, DecOptions options, Tables tables, Target target) {
    scheme = Scheme.of(rates.integrator());
    evolving = rates.order();
    Lowering lowering = new Lowering(tables.domain().complex().dimension(), options, types);
    Map<String, Node> slopes = lowering.lowerRates(rates.byField(), rates.masked());
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < evolving.size(); i++) {
      String field = evolving.get(i);
      Node slope = requireNonNull(slopes.get(field));
      if (scheme.storedSlopes() > 0) {
        outputs.add(new Slot(Role.SLOPE, field));
        results.add(Result.of(slope, field + ".slope"));
      }
      outputs.add(new Slot(Role.NEXT, field));
      results.add(new Result(next(lowering, field, slope), field + ".next", OptionalInt.of(i)));
    }
    inputs = lowering.inputs().slots();
    plan = Planner.plan(lowering.graph(), results, tables, target, options.fusion());
  }

  public Plan plan() {
    return plan;
  }

  private Node next(Lowering lowering, String field, Node slope) {
    Graph graph = lowering.graph();
    Inputs reads = lowering.inputs();
    Space space = slope.space();
    Node change = graph.multiply(graph.leaf(new Op.Parameter(0, "b"), space), slope);
    for (int stage = 0; stage < scheme.stages() - 1; stage++) {
      Node coefficient = graph.leaf(new Op.Parameter(stage + 1, "b" + stage), space);
      Node earlier =
          reads.leaf(new Slot(Role.EARLIER_SLOPE, field, stage), ".slope" + stage, space);
      change = graph.add(change, graph.multiply(coefficient, earlier));
    }
    Node dt = graph.broadcast(reads.leaf(new Slot(Role.STEP_SIZE, ""), "dt", Space.NUMBER), space);
    Node start = reads.leaf(new Slot(Role.START, field), ".start", space);
    return graph.add(start, graph.multiply(dt, change));
  }
}
