package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.kernel.Elementwise;
import io.kernelflux.tensor.internal.layout.Legs;
import java.util.List;

/** The operand as it is, for copies and sums. */
public record Identity() implements Operation {
  @Override
  public Legs resultOf(List<Legs> operands) {
    return operands.get(0);
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs legs = operands.get(0).legs();
    return new Value.Computed(legs, planner.blocks(legs).size(), Elementwise.IDENTITY, operands);
  }
}
