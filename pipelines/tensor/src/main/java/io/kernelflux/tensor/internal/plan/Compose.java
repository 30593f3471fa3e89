package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.kernel.Composer;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Legs;
import java.util.List;

/** The first operand after the second, as linear maps. */
public record Compose() implements Operation {
  @Override
  public int operands() {
    return 2;
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    Legs a = operands.get(0);
    Legs b = operands.get(1);
    LegLists.requireSameSymmetry(a, b);
    String rule = "To compose, A's \"domain\" must be B's \"codomain\", but ";
    if (a.domain().size() != b.codomain().size()) {
      throw new IllegalArgumentException(
          rule + "they have %d and %d legs.".formatted(a.domain().size(), b.codomain().size()));
    }
    for (int k = 0; k < a.domain().size(); k++) {
      if (!a.domain().get(k).equals(b.codomain().get(k))) {
        throw new IllegalArgumentException(
            rule
                + "leg %d of A is %s and leg %d of B is %s."
                    .formatted(a.codomain().size() + k, a.domain().get(k), k, b.codomain().get(k)));
      }
    }
    return new Legs(a.symmetry(), a.codomain(), b.domain());
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs a = operands.get(0).legs();
    Legs b = operands.get(1).legs();
    Legs target = resultOf(List.of(a, b));
    Blocks blocks = planner.blocks(target);
    Step step =
        new Composer(
            planner.blocks(a), planner.blocks(b), blocks, planner.tiling, planner.allowance);
    return new Value.Computed(target, blocks.size(), step, operands);
  }
}
