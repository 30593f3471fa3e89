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

/** The operations that multiply each sub-block by a phase for its sector on each of some legs. */
public sealed interface Rephasing extends Operation {
  List<Integer> legs();

  Complex phase(Legs source, int leg, Sector sector);

  @Override
  default Value plan(List<Value> operands, Planner planner) {
    Legs source = operands.get(0).legs();
    Legs target = resultOf(List.of(source));
    Layout from = planner.layout(source);
    boolean keepsLayout = target.equals(source);
    List<Mixture> mixtures = new ArrayList<>();
    for (Pair pair : (keepsLayout ? from : planner.layout(target)).pairs()) {
      Complex product = Complex.ONE;
      for (int leg : legs()) {
        product = product.times(phase(source, leg, pair.sector(leg)));
      }
      Pair original = keepsLayout ? pair : from.like(pair);
      mixtures.add(Mixture.of(List.of(original), List.of(pair), Matrix.of(product)));
    }
    AxisOrder order = AxisOrder.unchanged(source.rank(), source.codomain().size());
    boolean complex = source.symmetry().has(Braiding.ANYONIC);
    Step step = planner.transformer(mixtures, complex, order, from.size());
    return new Value.Computed(target, from.size(), step, operands);
  }

  /** The phase is the sector's twist. */
  record Twist(List<Integer> legs, boolean inverse) implements Rephasing {
    @Override
    public Legs resultOf(List<Legs> operands) {
      LegLists.of(operands.get(0)).add("legs", legs);
      return operands.get(0);
    }

    @Override
    public Complex phase(Legs source, int leg, Sector sector) {
      Complex twist = source.symmetry().twist(sector);
      return inverse ? twist.conjugate() : twist;
    }
  }

  /** Reverses the arrows of some legs. Their sectors stay, but may be listed in another order. */
  record Flip(List<Integer> legs) implements Rephasing {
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
    public Complex phase(Legs source, int leg, Sector sector) {
      boolean dual = source.listed(leg).isDual();
      Complex twist =
          dual == source.isInCodomain(leg) ? source.symmetry().twist(sector) : Complex.ONE;
      return dual ? twist.times(source.symmetry().frobeniusSchur(sector)) : twist;
    }
  }
}
