package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
  /** A field that changes, and whether a mask holds some of it fixed. */
  public record Rate(String field, Syntax expression, boolean masked) {}

  /** What a buffer is to a stage. */
  enum Role {
    /** A field as the rates see it. */
    FIELD,
    /** A field at the start of the step. */
    START,
    /** A field at time 0. */
    FIRST,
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
    Map<String, Syntax> expressions = new LinkedHashMap<>();
    rates.forEach(rate -> expressions.put(rate.field(), rate.expression()));
    Set<String> masked = rates.stream().filter(Rate::masked).map(Rate::field).collect(toSet());
    Lowering lowering = new Lowering(tables.domain().complex().dimension(), options, types, masked);
    graph = lowering.graph();
    Map<String, Node> slopes = lowering.lowerRates(expressions);
    lowering.inputs().forEach(read -> inputs.add(new Slot(roleOf(read.part()), read.field(), 0)));

    List<Result> results = new ArrayList<>();
    for (int i = 0; i < evolving.size(); i++) {
      String field = evolving.get(i);
      Node slope = requireNonNull(slopes.get(field));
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

  private static Role roleOf(Inputs.Part part) {
    return switch (part) {
      case VALUES -> Role.FIELD;
      case MASK -> Role.MASK;
      case FIRST_VALUES -> Role.FIRST;
    };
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
