package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.dec.internal.graph.Evolution;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Node;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The Stormer-Verlet method. The fields fall into two groups, each with rates that read only the
 * other. The outer group takes half a step, the inner a whole one, and the outer the other half, so
 * all fields end at one time.
 */
final class Leapfrog implements Method {
  private final StagePlan outer;
  private final StagePlan inner;

  Leapfrog(StagePlan.Compiler compiler) {
    Evolution evolution = compiler.evolution();
    Set<String> inners = innerFields(evolution);
    Map<Boolean, List<String>> groups =
        evolution.evolving().stream().collect(Collectors.partitioningBy(inners::contains));
    Function<String, Node> next =
        field ->
            evolution.graph().add(evolution.field(field), compiler.times(0, evolution.rate(field)));
    outer = compiler.update(requireNonNull(groups.get(false)), next);
    inner = compiler.update(requireNonNull(groups.get(true)), next);
  }

  @Override
  public List<StagePlan> plans() {
    return List.of(outer, inner);
  }

  @Override
  public List<Double> times() {
    return List.of(0.0, 0.5, 1.0);
  }

  /** For the outer fields at the middle of the step. */
  @Override
  public int spares() {
    return 1;
  }

  @Override
  public void addStep(State state, int parity, Sequence step) {
    for (int stage : new int[] {0, 1, 2}) {
      state.setClock(stage, step);
      state.add(
          stage == 1 ? inner : outer,
          stage,
          List.of(stage == 1 ? state.dt : state.dt / 2),
          slot -> {
            int done = slot.role() == Role.NEXT ? stage + 1 : stage;
            return after(done, slot.field(), state.buffers(slot.field(), parity));
          },
          step);
    }
  }

  /** Where a field is after so many stages. */
  private DeviceBuffer<?> after(int stages, String field, State.Buffers buffers) {
    if (inner.outputs().contains(new Slot(Role.NEXT, field))) {
      return stages < 2 ? buffers.start() : buffers.end();
    }
    return stages == 0 ? buffers.start() : stages < 3 ? buffers.spare(0) : buffers.end();
  }

  /** Outer rates are evaluated twice in a step, so of coupled fields the dearest is inner. */
  private static Set<String> innerFields(Evolution evolution) {
    Map<String, List<String>> reads = new LinkedHashMap<>();
    evolution.evolving().stream()
        .sorted(Comparator.comparingInt(field -> -Graph.cost(evolution.rate(field))))
        .forEach(field -> reads.put(field, evolution.fieldsIn(evolution.rate(field))));
    Set<String> inner = new HashSet<>();
    Set<String> placed = new HashSet<>();
    reads.keySet().forEach(field -> place(field, true, reads, placed, inner));
    reads.forEach(
        (field, others) -> {
          for (String other : others) {
            if (inner.contains(field) == inner.contains(other)) {
              throw cannotStagger(field, other);
            }
          }
        });
    return inner;
  }

  /** Gives a field its group, unless it has one, and the other to those that it is coupled with. */
  private static void place(
      String field,
      boolean isInner,
      Map<String, List<String>> reads,
      Set<String> placed,
      Set<String> inner) {
    if (!placed.add(field)) {
      return;
    }
    if (isInner) {
      inner.add(field);
    }
    reads.forEach(
        (other, itsReads) -> {
          if (itsReads.contains(field) || requireNonNull(reads.get(field)).contains(other)) {
            place(other, !isInner, reads, placed, inner);
          }
        });
  }

  private static IllegalArgumentException cannotStagger(String field, String other) {
    return new IllegalArgumentException(
        ("The leapfrog needs two groups of fields, each with rates that read only the other group, as"
                + " u' = v and v' = laplacian(u) do. But the rate of \"%s\" reads \"%s\"%s. Use the"
                + " integrator rk4 or implicit.")
            .formatted(
                field,
                other,
                field.equals(other) ? " itself" : ", which the other rates put in its group"));
  }
}
