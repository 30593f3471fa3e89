package io.kernelflux.dec.internal.run;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.dec.internal.graph.Evolution;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The explicit methods. Every stage runs one plan, which has the rates of all fields fused with
 * their update, on other buffers and with other coefficients. Parameter 0 is the coefficient of the
 * stage's own slope, and parameter j + 1 that of slope j.
 */
final class RungeKutta implements Method {
  final Scheme scheme;
  private final StagePlan plan;

  RungeKutta(Scheme scheme, StagePlan.Compiler compiler) {
    this.scheme = scheme;
    Map<Slot, Node> outputs = new LinkedHashMap<>();
    for (String field : compiler.evolution().evolving()) {
      if (scheme.stages() > 1) {
        outputs.put(new Slot(Role.SLOPE, field), compiler.evolution().rate(field));
      }
      outputs.put(new Slot(Role.NEXT, field), next(compiler, field));
    }
    plan = compiler.compile(outputs);
  }

  @Override
  public List<StagePlan> plans() {
    return List.of(plan);
  }

  @Override
  public List<Double> times() {
    return scheme.times();
  }

  /** One for each slope, and the last for every other stage's state. */
  @Override
  public int spares() {
    return scheme.stages() == 1 ? 0 : scheme.stages() + 1;
  }

  @Override
  public void addStep(State state, int parity, Sequence step) {
    for (int stage = 0; stage < scheme.stages(); stage++) {
      addStage(state, stage, parity, step);
    }
  }

  void addStage(State state, int stage, int parity, Sequence sequence) {
    List<Double> combination = scheme.combinations().get(stage);
    List<Double> parameters = new ArrayList<>(List.of(combination.get(stage)));
    IntStream.range(0, scheme.stages() - 1)
        .forEach(earlier -> parameters.add(earlier < stage ? combination.get(earlier) : 0));
    state.setClock(stage, sequence);
    state.add(
        plan,
        stage,
        parameters,
        slot -> bind(slot, stage, state.buffers(slot.field(), parity)),
        sequence);
  }

  /** The state that a stage leaves. Stages alternate, so that the right one fills the end. */
  DeviceBuffer<?> after(int stage, State.Buffers buffers) {
    if (stage < 0) {
      return buffers.start();
    }
    return (scheme.solutionStage() - stage) % 2 == 0
        ? buffers.end()
        : buffers.spare(scheme.stages());
  }

  /** A pair's last slope is the next step's first, so those two swap buffers with each step. */
  DeviceBuffer<?> slope(int stage, State.Buffers buffers) {
    int last = scheme.stages() - 1;
    boolean swaps = scheme.isPair() && buffers.parity() == 1 && (stage == 0 || stage == last);
    return buffers.spare(swaps ? last - stage : stage);
  }

  private DeviceBuffer<?> bind(Slot slot, int stage, State.Buffers buffers) {
    return switch (slot.role()) {
      case FIELD -> after(stage - 1, buffers);
      case NEXT -> after(stage, buffers);
      case SLOPE -> slope(stage, buffers);
      // A slope that does not count is bound to the start, which the kernel reads anyway.
      case EARLIER_SLOPE ->
          slot.number() < stage && scheme.combinations().get(stage).get(slot.number()) != 0
              ? slope(slot.number(), buffers)
              : buffers.start();
      default -> buffers.start();
    };
  }

  private Node next(StagePlan.Compiler compiler, String field) {
    Evolution evolution = compiler.evolution();
    Graph graph = evolution.graph();
    Node change = compiler.times(0, evolution.rate(field));
    for (int stage = 0; stage < scheme.stages() - 1; stage++) {
      Node earlier = compiler.read(new Slot(Role.EARLIER_SLOPE, field, stage), ".slope" + stage);
      change = graph.add(change, compiler.times(stage + 1, earlier));
    }
    Node dt = evolution.inputs().leaf(new Slot(Role.STEP_SIZE, ""), "dt", Space.NUMBER);
    Node start = compiler.read(new Slot(Role.START, field), ".start");
    return graph.add(start, graph.multiply(graph.broadcast(dt, change.space()), change));
  }
}
