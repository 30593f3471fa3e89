package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Dynamics;
import io.kernelflux.dec.internal.graph.Evolution;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A simulation, compiled for a mesh. Immutable, and tied to no values. */
public final class SimulationPlan {
  final Target target;
  final List<String> evolving;
  final Method method;

  /** Puts the present values of the conditions into the fields that they fix. */
  final StagePlan imposition;

  /** What any of its stages reads, by slot. */
  final List<Slot> inputs;

  public SimulationPlan(
      Dynamics dynamics,
      Integrator integrator,
      Map<String, FieldType> types,
      DecOptions options,
      Tables tables,
      Target target) {
    Lowering lowering = new Lowering(tables.domain().complex().dimension(), options, types);
    Evolution evolution = new Evolution(lowering, dynamics);
    StagePlan.Compiler compiler =
        new StagePlan.Compiler(evolution, tables, target, options.fusion());
    this.target = target;
    evolving = dynamics.evolving();
    method =
        switch (integrator) {
          case EULER -> new RungeKutta(Scheme.EULER, compiler);
          case RK4 -> new RungeKutta(Scheme.RK4, compiler);
          case ADAPTIVE -> new RungeKutta(Scheme.BOGACKI_SHAMPINE, compiler);
          case LEAPFROG -> new Leapfrog(compiler);
        };
    Map<String, Node> imposed = evolution.imposed();
    imposition = compiler.update(imposed.keySet(), field -> requireNonNull(imposed.get(field)));
    inputs = evolution.inputs().slots();
  }

  /** The kernels of a step, each once. */
  public Explanation explain() {
    return new Explanation(
        method.plans().stream()
            .flatMap(stage -> Evaluation.explain(stage.plan()).steps().stream())
            .toList());
  }

  List<StagePlan> stages() {
    return Stream.concat(method.plans().stream(), Stream.of(imposition)).toList();
  }

  boolean readsTime() {
    return inputs.contains(Slot.TIME);
  }
}
