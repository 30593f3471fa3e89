package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.kernel.AxisOrder;
import io.kernelflux.tensor.internal.kernel.Mixture;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.plan.Rearrangement.Permute;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import io.kernelflux.tensor.internal.symmetry.Product;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins legs of one tensor: permutes them to the ends of its two trees, and closes them there. */
public record Trace(
    List<Integer> traceA, List<Integer> traceB, List<Integer> codomain, List<Integer> domain)
    implements Operation {
  /** A source sub-block, whose diagonal is added to a target. */
  private record Contribution(Pair source, double weight) {}

  @Override
  public Legs resultOf(List<Legs> operands) {
    Legs source = operands.get(0);
    LegLists.refuseAnyons(source, kind(), "Use transpose and then compose.");
    LegLists.of(source)
        .add("traceA", traceA)
        .add("traceB", traceB)
        .add("codomain", codomain)
        .add("domain", domain)
        .requireEveryLeg();
    LegLists.requireSameLength("traceA", traceA, "traceB", traceB);
    for (int k = 0; k < traceA.size(); k++) {
      Leg one = source.leg(traceA.get(k));
      Leg other = source.leg(traceB.get(k));
      if (!one.equals(other.dual())) {
        throw new IllegalArgumentException(
            "Joined legs must be each other's duals, but leg %d is %s and leg %d is %s."
                .formatted(traceA.get(k), one, traceB.get(k), other));
      }
    }
    return source.select(codomain, domain);
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs target = operands.get(0).legs().select(codomain, domain);
    Permute toTheEnds =
        new Permute(LegLists.concat(codomain, traceA), LegLists.concat(domain, traceB));
    Value open = planner.permute(operands.get(0), toTheEnds, List.of());
    Layout layout = planner.layout(target);
    Map<Pair, List<Contribution>> byTarget = new HashMap<>();
    for (Pair source : planner.layout(open.legs()).pairs()) {
      if (closes(source)) {
        byTarget
            .computeIfAbsent(layout.like(source), unseen -> new ArrayList<>())
            .add(new Contribution(source, weight(open.legs(), source)));
      }
    }
    List<Mixture> mixtures = new ArrayList<>();
    for (Pair pair : layout.pairs()) {
      mixtures.add(sum(pair, byTarget.getOrDefault(pair, List.of()), planner));
    }
    AxisOrder order = AxisOrder.unchanged(target.rank(), codomain.size());
    Step step = planner.transformer(mixtures, false, order, layout.size());
    return new Value.Computed(target, layout.size(), step, List.of(open));
  }

  private boolean closes(Pair pair) {
    for (int k = 0; k < traceA.size(); k++) {
      int inRow = codomain.size() + k;
      int inColumn = domain.size() + k;
      if (!pair.row().uncoupled(inRow).equals(pair.column().uncoupled(inColumn))
          || !pair.row().line(inRow).equals(pair.column().line(inColumn))) {
        return false;
      }
    }
    return true;
  }

  private double weight(Legs open, Pair pair) {
    Product symmetry = open.symmetry();
    double weight =
        symmetry.dimension(pair.block().coupled())
            / symmetry.dimension(pair.row().line(codomain.size()));
    for (int leg = codomain.size(); leg < open.codomain().size(); leg++) {
      weight *= open.listed(leg).isDual() ? 1 : symmetry.twist(pair.sector(leg)).re();
    }
    return weight;
  }

  /** The closed axes are the slowest, so each element of their diagonal is like a sub-block. */
  private Mixture sum(Pair target, List<Contribution> contributions, Planner planner) {
    int rows = target.row().size();
    int columns = target.column().size();
    int terms = contributions.stream().mapToInt(each -> each.source.row().size() / rows).sum();
    planner.allowance.take(terms, Matrix.BYTES_PER_TERM, "the traced diagonals");
    IntList sources = new IntList();
    Matrix.Builder matrix = new Matrix.Builder(1, terms);
    for (Contribution each : contributions) {
      Pair source = each.source();
      for (int i = 0; i < source.row().size() / rows; i++) {
        matrix.add(sources.size() / 2, each.weight(), 0);
        sources.add(source.offset() + i * rows + source.pitch() * (i * columns));
        sources.add(source.pitch());
      }
    }
    matrix.endRow();
    return new Mixture(sources.toArray(), List.of(target), matrix.build());
  }
}
