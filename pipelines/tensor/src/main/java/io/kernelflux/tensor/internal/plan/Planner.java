package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.kernel.AxisOrder;
import io.kernelflux.tensor.internal.kernel.Mixture;
import io.kernelflux.tensor.internal.kernel.Tiling;
import io.kernelflux.tensor.internal.kernel.Transformer;
import io.kernelflux.tensor.internal.kernel.TransformerBuilder;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import io.kernelflux.tensor.internal.recoupling.Recoupler;
import io.kernelflux.tensor.internal.recoupling.Recoupler.Recoupled;
import io.kernelflux.tensor.internal.recoupling.Recouplings;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What operations build one plan with. */
public final class Planner {
  /** Fewer pairs are recoupled sooner than other threads could join in. */
  private static final int PAIRS_WORTH_SHARING = 500;

  final Allowance allowance;
  final Tiling tiling;
  private final Recouplings recouplings;

  Planner(Tiling tiling, Recouplings recouplings, BooleanSupplier cancelled) {
    this.allowance = new Allowance(cancelled);
    this.tiling = tiling;
    this.recouplings = recouplings;
  }

  Blocks blocks(Legs legs) {
    return new Blocks(legs, allowance);
  }

  Layout layout(Legs legs) {
    return new Layout(legs, allowance);
  }

  Transformer transformer(List<Mixture> mixtures, boolean complex, AxisOrder order, int elements) {
    return new TransformerBuilder(mixtures, order, complex, tiling, allowance).build(elements);
  }

  /** Like {@link #rearrange}, but with no launch if nothing would change. */
  Value permute(Value value, Rearrangement.Permute how, List<Integer> twisted) {
    Legs legs = value.legs();
    boolean unchanged =
        how.codomain().equals(LegLists.range(0, legs.codomain().size()))
            && how.domain().equals(LegLists.range(legs.codomain().size(), legs.rank()));
    return unchanged && twisted.isEmpty() ? value : rearrange(value, how, twisted);
  }

  /** Rearranges a value, and twists these legs of the result in the same launch. */
  Value rearrange(Value value, Rearrangement how, List<Integer> twisted) {
    Legs source = value.legs();
    Product symmetry = source.symmetry();
    Legs target = source.select(how.codomain(), how.domain());
    AxisOrder order =
        new AxisOrder(
            LegLists.concat(how.codomain(), how.domain()),
            source.codomain().size(),
            target.codomain().size());
    Layout from = layout(source);
    Layout to = layout(target);
    Recoupler recoupler = new Recoupler(symmetry, how.route(source), recouplings, allowance);
    List<List<Pair>> groups = to.groups();
    List<Mixture> mixtures =
        (from.pairCount() < PAIRS_WORTH_SHARING ? groups.stream() : groups.parallelStream())
            .map(targets -> recoupler.recouple(sourcesOf(targets, symmetry, order, from), targets))
            .map(group -> mixture(group, symmetry, twisted))
            .toList();
    boolean complex = how instanceof Rearrangement.Braid && symmetry.has(Braiding.ANYONIC);
    Transformer step =
        new TransformerBuilder(mixtures, order, complex, tiling, allowance).build(from, to);
    return new Value.Computed(target, from.size(), step, List.of(value));
  }

  /** The group with the same sectors, each dual where its leg changes sides. */
  private static List<Pair> sourcesOf(
      List<Pair> targets, Product symmetry, AxisOrder order, Layout source) {
    Pair any = targets.get(0);
    Sector[] sectors = new Sector[any.rank()];
    for (int leg = 0; leg < sectors.length; leg++) {
      int from = order.sourceAxes().get(leg);
      boolean staysOnItsSide = (from < order.sourceRows()) == (leg < order.targetRows());
      sectors[from] = staysOnItsSide ? any.sector(leg) : symmetry.dual(any.sector(leg));
    }
    return source.group(
        Arrays.copyOf(sectors, order.sourceRows()),
        Arrays.copyOfRange(sectors, order.sourceRows(), sectors.length));
  }

  private static Mixture mixture(Recoupled group, Product symmetry, List<Integer> twisted) {
    Matrix matrix = group.matrix();
    for (int leg : twisted) {
      matrix = matrix.times(Matrix.of(symmetry.twist(group.targets().get(0).sector(leg))));
    }
    return Mixture.of(group.sources(), group.targets(), matrix);
  }
}
