package io.kernelflux.tensor.internal.plan;

import static io.kernelflux.tensor.internal.plan.LegLists.range;

import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.Rearrangement.Transpose;
import io.kernelflux.tensor.internal.recoupling.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Fuses neighbouring legs into one, or splits one into several. The data is the same for a whole
 * side as for the one leg that it fuses to. So the ring of legs is turned until these legs are a
 * side, and then turned back. No legs cross.
 */
public sealed interface Regrouping extends Operation {
  /** The first of the legs that are replaced. */
  int first();

  int count();

  /** The spaces that take the place of these. */
  List<Leg> replace(List<Leg> spaces);

  @Override
  default Legs resultOf(List<Legs> operands) {
    Legs source = operands.get(0);
    int rows = source.codomain().size();
    int end = source.isInCodomain(first()) ? rows : source.rank();
    if (first() < 0 || count() < 1 || count() > end - first()) {
      throw new IllegalArgumentException(
          "To %s, %d legs from leg %d on must lie on one side, but the codomain has %d and the domain %d."
              .formatted(kind(), count(), first(), rows, source.domain().size()));
    }
    return source.isInCodomain(first())
        ? new Legs(source.symmetry(), replaced(source.codomain(), first()), source.domain())
        : new Legs(source.symmetry(), source.codomain(), replaced(source.domain(), first() - rows));
  }

  @Override
  default Value plan(List<Value> operands, Planner planner) {
    Legs source = operands.get(0).legs();
    Legs target = resultOf(List.of(source));
    Transpose there = isolating(source, count());
    Transpose back = isolating(target, count() + target.rank() - source.rank());
    Value.Computed turned = (Value.Computed) there.plan(operands, planner);
    Legs renamed = target.select(back.codomain(), back.domain());
    Value value = new Value.Computed(renamed, turned.size(), turned.step(), turned.inputs());
    List<Integer> now = LegLists.concat(back.codomain(), back.domain());
    List<Integer> places = range(0, target.rank()).stream().map(now::indexOf).toList();
    int rows = target.codomain().size();
    return rows == back.codomain().size() && places.equals(range(0, target.rank()))
        ? value
        : new Transpose(places.subList(0, rows), places.subList(rows, places.size()))
            .plan(List.of(value), planner);
  }

  private List<Leg> replaced(List<Leg> side, int from) {
    List<Leg> spaces = new ArrayList<>(side.subList(0, from));
    spaces.addAll(replace(side.subList(from, from + count())));
    spaces.addAll(side.subList(from + count(), side.size()));
    return spaces;
  }

  /** The transpose that leaves so many legs, from the first, alone on their side. */
  private Transpose isolating(Legs legs, int count) {
    boolean inCodomain = legs.isInCodomain(first());
    List<Integer> ring = new ArrayList<>(Route.ringOf(legs));
    Collections.rotate(ring, -ring.indexOf(inCodomain ? first() : first() + count - 1));
    List<Integer> group = range(first(), first() + count);
    List<Integer> others = ring.subList(count, ring.size());
    return inCodomain
        ? new Transpose(group, LegLists.reversed(others))
        : new Transpose(others, group);
  }

  /** Makes one leg of several. */
  record Fuse(int first, int count) implements Regrouping {
    @Override
    public List<Leg> replace(List<Leg> spaces) {
      return List.of(Leg.fuse(spaces));
    }
  }

  /** Undoes a {@link Fuse} of these parts. */
  record Split(int first, List<Leg> parts) implements Regrouping {
    @Override
    public int count() {
      return 1;
    }

    @Override
    public List<Leg> replace(List<Leg> spaces) {
      Leg fused = Leg.fuse(parts);
      if (!fused.equals(spaces.get(0))) {
        throw new IllegalArgumentException(
            "Leg %d is listed as %s, but the spaces to split it into fuse to %s."
                .formatted(first, spaces.get(0), fused));
      }
      return parts;
    }
  }
}
