package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.kernel.AxisOrder;
import io.kernelflux.tensor.internal.kernel.Mixture;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import java.util.ArrayList;
import java.util.List;

/** Exchanges codomain and domain, and conjugates and transposes each block. */
public record Adjoint() implements Operation {
  /** The number that a leg of {@code source} has in its adjoint. */
  static int renumber(Legs source, int leg) {
    return source.isInCodomain(leg) ? leg + source.domain().size() : leg - source.codomain().size();
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    return operands.get(0).adjoint();
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs target = operands.get(0).legs().adjoint();
    Layout layout = planner.layout(target);
    List<Mixture> mixtures = new ArrayList<>();
    for (Pair pair : layout.pairs()) {
      int[] source = {pair.adjointOffset(), pair.block().columns()};
      mixtures.add(new Mixture(source, List.of(pair), Matrix.ONE));
    }
    AxisOrder order =
        new AxisOrder(
            LegLists.range(0, target.rank()).stream().map(leg -> renumber(target, leg)).toList(),
            target.domain().size(),
            target.codomain().size());
    Step step = planner.transformer(mixtures, false, order, layout.size()).conjugating();
    return new Value.Computed(target, layout.size(), step, operands);
  }
}
