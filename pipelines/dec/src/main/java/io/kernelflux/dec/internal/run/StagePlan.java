package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A stage of a time step, compiled: the rates of all fields, fused with their update. Every stage
 * runs this one plan, on other buffers and with other coefficients. Parameter 0 is the coefficient
 * of the stage's own slope, and parameter j + 1 that of slope j.
 */
public final class StagePlan {
  /** A field that changes, and whether a mask holds some of it fixed. */
  public record Rate(String field, Syntax expression, boolean masked) {}

  /** What a buffer is to a stage. */
  enum Role {
    /** A field as the rates see it. */
    FIELD,
    /** A field at the start of the step. */
    START,
    MASK,
    EARLIER_SLOPE,
    STEP_SIZE,
    SLOPE,
    NEXT
  }

  /** An input or output slot. Only an earlier slope has a stage. */
  record Slot(Role role, String field, int stage) {}

  final Scheme scheme;
  final List<String> evolving;
  final List<Slot> inputs = new ArrayList<>();
  final List<Slot> outputs = new ArrayList<>();
  private final Graph graph;
  private final Plan plan;

  public StagePlan(
      List<Rate> rates,
      Map<String, FieldType> types,
      Integrator integrator,
      DecOptions options,
      Tables tables,
      Target target) {
    scheme = Scheme.of(integrator);
    evolving = rates.stream().map(Rate::field).toList();
    Lowering lowering = new Lowering(tables.domain().complex().dimension(), options, types);
    graph = lowering.graph();
    List<Node> slopes = new ArrayList<>();
    for (Rate rate : rates) {
      FieldType type = requireNonNull(types.get(rate.field()));
      slopes.add(lowering.lowerRate(rate.field(), type, rate.expression()));
    }
    lowering.inputs().forEach(name -> inputs.add(new Slot(Role.FIELD, name, 0)));
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < rates.size(); i++) {
      String field = rates.get(i).field();
      Node slope = slopes.get(i);
      if (rates.get(i).masked()) {
        slope = graph.unless(input(new Slot(Role.MASK, field, 0), ".fixed", slope.space()), slope);
      }
      if (scheme.storedSlopes() > 0) {
        outputs.add(new Slot(Role.SLOPE, field, 0));
        results.add(Result.of(slope, field + ".slope"));
      }
      outputs.add(new Slot(Role.NEXT, field, 0));
      results.add(new Result(next(field, slope), field + ".next", OptionalInt.of(i)));
    }
    plan = Planner.plan(graph, results, tables, target, options.fusion());
  }

  public Plan plan() {
    return plan;
  }

  private Node next(String field, Node slope) {
    Space space = slope.space();
    Node change = graph.multiply(graph.leaf(new Op.Parameter(0, "b"), space), slope);
    for (int stage = 0; stage < scheme.stages() - 1; stage++) {
      Node coefficient = graph.leaf(new Op.Parameter(stage + 1, "b" + stage), space);
      Node earlier = input(new Slot(Role.EARLIER_SLOPE, field, stage), ".slope" + stage, space);
      change = graph.add(change, graph.multiply(coefficient, earlier));
    }
    Node dt = graph.leaf(new Op.Uniform(slot(new Slot(Role.STEP_SIZE, "", 0)), "dt"), space);
    Node start = input(new Slot(Role.START, field, 0), ".start", space);
    return graph.add(start, graph.multiply(dt, change));
  }

  private Node input(Slot slot, String suffix, Space space) {
    return graph.leaf(new Op.Input(slot(slot), slot.field() + suffix), space);
  }

  private int slot(Slot slot) {
    if (!inputs.contains(slot)) {
      inputs.add(slot);
    }
    return inputs.indexOf(slot);
  }
}
