package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.kernel.InnerProduct;
import io.kernelflux.tensor.internal.kernel.Tiling;
import io.kernelflux.tensor.internal.layout.Legs;
import java.util.ArrayList;
import java.util.List;

/**
 * All that a plan depends on, and so its key.
 *
 * @param <P> the plan
 */
public sealed interface Recipe<P> {
  Tiling tiling();

  P build(Planner planner);

  /** The memory that the plan and this key keep reachable. */
  long bytes(P plan);

  /** For an operation whose result is a tensor. */
  record ForOperation(Operation operation, List<Legs> operands, Tiling tiling)
      implements Recipe<Value.Computed> {
    public ForOperation {
      if (operands.size() != operation.operands()) {
        throw new IllegalArgumentException(
            "\"kind\" is %s, which takes %s, but was given %d."
                .formatted(
                    operation.kind(),
                    switch (operation.operands()) {
                      case 1 -> "one tensor";
                      case 2 -> "two tensors";
                      default -> operation.operands() + " tensors";
                    },
                    operands.size()));
      }
    }

    /** Checks the operands, quickly. */
    public Legs result() {
      return operation.resultOf(operands);
    }

    @Override
    public Value.Computed build(Planner planner) {
      // Data that no array could hold is refused before any part is planned.
      int unused = planner.blocks(result()).size();
      List<Value> values = new ArrayList<>();
      operands.forEach(legs -> values.add(new Value.Operand(legs, values.size())));
      return (Value.Computed) operation.plan(values, planner);
    }

    @Override
    public long bytes(Value.Computed plan) {
      return plan.bytes();
    }
  }

  /** For inner products and norms. */
  record ForInnerProduct(Legs legs, Tiling tiling) implements Recipe<InnerProduct> {
    @Override
    public InnerProduct build(Planner planner) {
      return new InnerProduct(legs.symmetry(), planner.blocks(legs), tiling);
    }

    @Override
    public long bytes(InnerProduct plan) {
      return 300 + legs.bytes() + plan.bytes();
    }
  }
}
