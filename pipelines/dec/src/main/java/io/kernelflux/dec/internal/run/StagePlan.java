package io.kernelflux.dec.internal.run;

import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Evolution;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * One part of a time step, compiled. Its inputs are those of its {@link SimulationPlan}.
 *
 * @param outputs what it writes, by slot
 */
record StagePlan(Plan plan, List<Slot> outputs) {
  List<Explanation.Step> explain() {
    return Evaluation.explain(plan).steps();
  }

  /** Compiles the parts of one simulation. */
  record Compiler(Evolution evolution, Tables tables, Target target, boolean fusion) {
    /** A NaN among the values of {@link Role#NEXT} is reported as their field's. */
    StagePlan compile(Map<Slot, Node> outputs) {
      List<Result> results = new ArrayList<>();
      outputs.forEach(
          (slot, node) -> {
            String label = slot.field() + "." + slot.role().name().toLowerCase(Locale.ROOT);
            int field = evolution.evolving().indexOf(slot.field());
            results.add(
                slot.role() == Role.NEXT
                    ? new Result(node, label, OptionalInt.of(field))
                    : Result.of(node, label));
          });
      Plan plan = Planner.plan(evolution.graph(), results, tables, target, fusion);
      return new StagePlan(plan, List.copyOf(outputs.keySet()));
    }

    /** The stage that sets each of some fields to a formula's value. */
    StagePlan update(Collection<String> fields, Function<String, Node> next) {
      Map<Slot, Node> outputs = new LinkedHashMap<>();
      fields.forEach(field -> outputs.put(new Slot(Role.NEXT, field), next.apply(field)));
      return compile(outputs);
    }

    /** x times a number that is given when the stage is bound. */
    Node times(int parameter, Node x) {
      Graph graph = evolution.graph();
      return graph.multiply(graph.leaf(new Op.Parameter(parameter, "b" + parameter), x.space()), x);
    }

    /** Another buffer of a field's size. */
    Node read(Slot slot, String suffix) {
      return evolution.inputs().leaf(slot, suffix, evolution.field(slot.field()).space());
    }
  }
}
