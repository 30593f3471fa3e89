package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.kernel.AxisOrder;
import io.kernelflux.tensor.internal.kernel.Mixture;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import java.util.ArrayList;
import java.util.List;

/** Multiplies each sub-block by the twists of its sectors on some legs. */
public record Twist(List<Integer> legs, boolean inverse) implements Operation {
  @Override
  public String kind() {
    return "twist";
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    LegLists.of(operands.get(0)).add("legs", legs);
    return operands.get(0);
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs spaces = operands.get(0).legs();
    Layout layout = planner.layout(spaces);
    List<Mixture> mixtures = new ArrayList<>();
    for (Pair pair : layout.pairs()) {
      Complex twist = Planner.twist(spaces.symmetry(), pair, legs);
      List<Pair> itself = List.of(pair);
      mixtures.add(Mixture.of(itself, itself, Matrix.of(inverse ? twist.conjugate() : twist)));
    }
    AxisOrder order = AxisOrder.unchanged(spaces.rank(), spaces.codomain().size());
    boolean complex = spaces.symmetry().has(Braiding.ANYONIC);
    Step step = planner.transformer(mixtures, complex, order, layout.size());
    return new Value.Computed(spaces, layout.size(), step, operands);
  }
}
