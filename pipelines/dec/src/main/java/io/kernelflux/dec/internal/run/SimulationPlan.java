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
import java.util.function.Consumer;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** A simulation, compiled for a mesh. Immutable. */
public final class SimulationPlan {
  final Target target;
  final List<String> evolving;
  final Method method;

  /** Puts the present values of the conditions into the fields that they fix. */
  final StagePlan imposition;

  /** What any of its stages reads, by slot. */
  final List<Slot> inputs;

  private SimulationPlan(StagePlan.Compiler compiler, Method method) {
    Evolution evolution = compiler.evolution();
    Map<String, Node> imposed = evolution.imposed();
    this.target = compiler.target();
    this.evolving = evolution.evolving();
    this.method = method;
    this.imposition =
        compiler.update(imposed.keySet(), field -> requireNonNull(imposed.get(field)));
    this.inputs = evolution.inputs().slots();
  }

  /** A plan that suits any values and any dt. */
  public static SimulationPlan explicit(
      Dynamics dynamics,
      Integrator integrator,
      Map<String, FieldType> types,
      DecOptions options,
      Tables tables,
      Target target) {
    StagePlan.Compiler compiler = compiler(dynamics, types, options, tables, target);
    return new SimulationPlan(
        compiler,
        switch (integrator) {
          case EULER -> new RungeKutta(Scheme.EULER, compiler);
          case RK4 -> new RungeKutta(Scheme.RK4, compiler);
          case ADAPTIVE -> new RungeKutta(Scheme.BOGACKI_SHAMPINE, compiler);
          case LEAPFROG -> new Leapfrog(compiler);
          case IMPLICIT -> throw new AssertionError(integrator);
        });
  }

  /** A plan for one run, since its matrices hold the values of coefficients. */
  public static Mono<SimulationPlan> implicit(
      Dynamics dynamics,
      Map<String, FieldType> types,
      Initial initial,
      Assembler assembler,
      Consumer<String> notes) {
    StagePlan.Compiler compiler =
        compiler(dynamics, types, assembler.options(), assembler.tables(), assembler.target());
    for (String field : compiler.evolution().nonlinearlyStiff()) {
      notes.accept(
          ("In the rate of \"%s\", a second derivative is not linear, or has a coefficient that changes."
                  + " That term stays explicit, so it needs as small a dt as without the implicit integrator.")
              .formatted(field));
    }
    return Imex.prepare(compiler, assembler, initial)
        .map(method -> new SimulationPlan(compiler, method));
  }

  public Explanation explain() {
    return new Explanation(method.explain());
  }

  List<StagePlan> stages() {
    return Stream.concat(method.plans().stream(), Stream.of(imposition)).toList();
  }

  boolean readsTime() {
    return inputs.contains(Slot.TIME);
  }

  private static StagePlan.Compiler compiler(
      Dynamics dynamics,
      Map<String, FieldType> types,
      DecOptions options,
      Tables tables,
      Target target) {
    Lowering lowering = new Lowering(tables.domain().complex().dimension(), options, types);
    return new StagePlan.Compiler(
        new Evolution(lowering, dynamics), tables, target, options.fusion());
  }
}
