package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.layout.Blocks;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.layout.Tree;
import java.util.AbstractList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The spaces of a tensor, which maps its domain to its codomain. Legs are numbered from 0 through
 * the codomain and then the domain. Immutable.
 */
public final class TensorSpace {
  private static final int UNCOUNTED = -1;

  final Legs legs;

  /** A racy cache. */
  private int size;

  TensorSpace(Legs legs, int size) {
    this.legs = legs;
    this.size = size;
  }

  /**
   * Either list may be empty.
   *
   * @throws IllegalArgumentException if a space has another symmetry, or there are more than 64
   */
  public static TensorSpace of(Symmetry symmetry, List<Space> codomain, List<Space> domain) {
    return new TensorSpace(new Legs(symmetry.product, legs(codomain), legs(domain)), UNCOUNTED);
  }

  public Symmetry symmetry() {
    return new Symmetry(legs.symmetry());
  }

  public List<Space> codomain() {
    return legs.codomain().stream().map(Space::new).toList();
  }

  public List<Space> domain() {
    return legs.domain().stream().map(Space::new).toList();
  }

  /** The number of legs. */
  public int rank() {
    return legs.rank();
  }

  /**
   * The number of elements in the flat data, which may be 0.
   *
   * @throws IllegalArgumentException if they would not fit one array
   */
  public int size() {
    if (size == UNCOUNTED) {
      size = new Blocks(legs, new Allowance()).size();
    }
    return size;
  }

  /**
   * Where each pair of fusion trees has its elements, in TensorKit's order. Each call lists the
   * trees anew.
   *
   * @throws IllegalArgumentException if there are too many for the heap
   */
  public List<Subblock> subblocks() {
    List<Pair> pairs = new Layout(legs, new Allowance()).pairs();
    return new AbstractList<>() {
      @Override
      public Subblock get(int index) {
        return describe(pairs.get(index));
      }

      @Override
      public int size() {
        return pairs.size();
      }
    };
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TensorSpace that && legs.equals(that.legs);
  }

  @Override
  public int hashCode() {
    return legs.hashCode();
  }

  @Override
  public String toString() {
    return legs.toString();
  }

  private Subblock describe(Pair pair) {
    return new Subblock(
        legs.symmetry().label(pair.block().coupled()),
        describe(pair.row()),
        describe(pair.column()),
        pair.offset(),
        IntStream.range(0, rank()).mapToObj(pair::extent).toList(),
        IntStream.range(0, rank()).mapToObj(pair::stride).toList());
  }

  private Subblock.Tree describe(Tree tree) {
    return new Subblock.Tree(
        IntStream.range(0, tree.legs())
            .mapToObj(tree::uncoupled)
            .map(legs.symmetry()::label)
            .toList(),
        IntStream.range(2, tree.legs()).mapToObj(tree::line).map(legs.symmetry()::label).toList());
  }

  private static List<Leg> legs(List<Space> spaces) {
    return spaces.stream().map(space -> space.leg).toList();
  }
}
