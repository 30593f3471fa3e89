package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.kernel.AxisOrder;
import io.kernelflux.tensor.internal.kernel.Mixture;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.List;

/** Reverses the arrows of some legs. Their sectors stay, but may be listed in another order. */
public record Flip(List<Integer> legs) implements Operation {
  @Override
  public String kind() {
    return "flip";
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    Legs source = operands.get(0);
    LegLists.of(source).add("legs", legs);
    List<Leg> spaces = new ArrayList<>();
    for (int leg = 0; leg < source.rank(); leg++) {
      spaces.add(legs.contains(leg) ? source.listed(leg).flipped() : source.listed(leg));
    }
    int rows = source.codomain().size();
    return new Legs(
        source.symmetry(), spaces.subList(0, rows), spaces.subList(rows, spaces.size()));
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs source = operands.get(0).legs();
    Legs target = resultOf(List.of(source));
    Layout from = planner.layout(source);
    List<Mixture> mixtures = new ArrayList<>();
    for (Pair pair : planner.layout(target).pairs()) {
      Complex product = Complex.ONE;
      for (int leg : legs) {
        product = product.times(factor(source, leg, pair.sector(leg)));
      }
      mixtures.add(Mixture.of(List.of(from.like(pair)), List.of(pair), Matrix.of(product)));
    }
    AxisOrder order = AxisOrder.unchanged(source.rank(), source.codomain().size());
    boolean complex = source.symmetry().has(Braiding.ANYONIC);
    Step step = planner.transformer(mixtures, complex, order, from.size());
    return new Value.Computed(target, from.size(), step, operands);
  }

  private static Complex factor(Legs source, int leg, Sector sector) {
    boolean dual = source.listed(leg).isDual();
    Complex twist =
        dual == source.isInCodomain(leg) ? source.symmetry().twist(sector) : Complex.ONE;
    return dual ? twist.times(source.symmetry().frobeniusSchur(sector)) : twist;
  }
}
