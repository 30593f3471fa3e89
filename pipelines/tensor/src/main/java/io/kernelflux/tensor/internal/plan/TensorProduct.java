package io.kernelflux.tensor.internal.plan;

import static io.kernelflux.tensor.internal.plan.LegLists.concat;
import static io.kernelflux.tensor.internal.plan.LegLists.range;
import static io.kernelflux.tensor.internal.plan.LegLists.reversed;

import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.Rearrangement.Repartition;
import io.kernelflux.tensor.internal.plan.Rearrangement.Transpose;
import java.util.List;

/** Two tensors side by side. No legs cross, so it suits anyons too. */
public record TensorProduct() implements Operation {
  @Override
  public String kind() {
    return "tensorProduct";
  }

  @Override
  public int operands() {
    return 2;
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    Legs a = operands.get(0);
    Legs b = operands.get(1);
    LegLists.requireSameSymmetry(a, b);
    return new Legs(
        a.symmetry(), concat(a.codomain(), b.codomain()), concat(a.domain(), b.domain()));
  }

  /** Makes a column of A and a row of B, composes them, and turns the product's ring of legs. */
  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Legs a = operands.get(0).legs();
    Legs b = operands.get(1).legs();
    int rows = a.codomain().size();
    List<Integer> down = concat(reversed(range(rows, a.rank())), range(0, rows));
    Value column = new Transpose(down, List.of()).plan(operands.subList(0, 1), planner);
    Value row = new Repartition(0).plan(operands.subList(1, 2), planner);
    // The product's legs: A's domain reversed, A's codomain, B's domain, B's codomain reversed.
    Value product = new Compose().plan(List.of(column, row), planner);
    int endOfA = a.rank();
    int endOfDomain = endOfA + b.domain().size();
    return new Transpose(
            concat(
                range(a.domain().size(), endOfA), reversed(range(endOfDomain, endOfA + b.rank()))),
            concat(reversed(range(0, a.domain().size())), range(endOfA, endOfDomain)))
        .plan(List.of(product), planner);
  }
}
