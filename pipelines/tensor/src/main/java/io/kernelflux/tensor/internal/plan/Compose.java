package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.kernel.Composer;
import io.kernelflux.tensor.internal.kernel.Composer.BlockProduct;
import io.kernelflux.tensor.internal.kernel.Step;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Blocks.Block;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
    Map<Sector, Block> lefts = bySector(planner.blocks(a));
    Map<Sector, Block> rights = bySector(planner.blocks(b));
    List<BlockProduct> products = new ArrayList<>();
    for (Block c : blocks.list()) {
      products.add(product(c, lefts.get(c.coupled()), rights.get(c.coupled())));
    }
    Step step = new Composer(products, planner.tiling, planner.allowance);
    return new Value.Computed(target, blocks.size(), step, operands);
  }

  /**
   * Applies a map of one leg to the last leg of a domain, and moves nothing: the columns of each
   * fusion tree are already a matrix with a column for each index of that leg.
   */
  static Value onLastLeg(Value tensor, Value map, Planner planner) {
    Legs legs = tensor.legs();
    List<Leg> domain = new ArrayList<>(legs.domain());
    domain.set(domain.size() - 1, map.legs().domain().get(0));
    Legs target = new Legs(legs.symmetry(), legs.codomain(), domain);
    Layout layout = planner.layout(target);
    Map<List<Sector>, Block> lefts = planner.layout(legs).alongLastLeg();
    Map<Sector, Block> rights = bySector(planner.blocks(map.legs()));
    List<BlockProduct> products = new ArrayList<>();
    layout
        .alongLastLeg()
        .forEach((tree, c) -> products.add(product(c, lefts.get(tree), rights.get(c.coupled()))));
    Step step = new Composer(products, planner.tiling, planner.allowance);
    return new Value.Computed(target, layout.size(), step, List.of(tensor, map));
  }

  private static BlockProduct product(Block c, @Nullable Block a, @Nullable Block b) {
    return a == null || b == null
        ? new BlockProduct(c.start(), c.rows(), c.columns(), 0, 0, 0)
        : new BlockProduct(c.start(), c.rows(), c.columns(), a.start(), b.start(), b.rows());
  }

  private static Map<Sector, Block> bySector(Blocks blocks) {
    return blocks.list().stream().collect(Collectors.toMap(Block::coupled, block -> block));
  }
}
