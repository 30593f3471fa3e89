package io.kernelflux.dec.internal.operators;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.mesh.DualKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A product of linear operators, the outermost first, that a kernel applies as one gather. */
public record Stencil(List<Factor> factors) {
  public Stencil {
    factors = List.copyOf(factors);
  }

  public static Stencil of(Factor... factors) {
    return new Stencil(List.of(factors));
  }

  public Stencil times(Stencil inner) {
    return new Stencil(Stream.concat(factors.stream(), inner.factors.stream()).toList());
  }

  public int size() {
    return factors.size();
  }

  /** The product of the factors from one index up to another. */
  public Stencil part(int from, int to) {
    return new Stencil(factors.subList(from, to));
  }

  /** The space of its result. */
  public Space space() {
    return factors.get(0).relation().from();
  }

  public Relation relation() {
    return factors.stream().map(Factor::relation).reduce(Relation::then).orElseThrow();
  }

  /** Whether it needs a table of weights. A lone sum over faces or cofaces has only signs. */
  public boolean isWeighted() {
    return size() > 1 || !isSum(factors.get(0));
  }

  /** Its factor, if that is all and is a sum over faces. */
  public Optional<FaceSum> asFaceSum() {
    return size() == 1 && factors.get(0) instanceof FaceSum sum
        ? Optional.of(sum)
        : Optional.empty();
  }

  /** Whether it sums over a vertex's edges, with weights that have the signs of their incidence. */
  public boolean isDivergence() {
    return factors.stream()
        .filter(factor -> !(factor instanceof DiagonalStar star && star.dual() != DualKind.SIGNED))
        .toList()
        .equals(List.of(new CofaceSum(0)));
  }

  /** Whether it sums Whitney's star of a 1-form over a vertex's edges. */
  public boolean isWhitneyDivergence() {
    List<Factor> gathers = factors.stream().filter(each -> !each.relation().isIdentity()).toList();
    return gathers.size() == 2
        && gathers.get(0).equals(new CofaceSum(0))
        && gathers.get(1) instanceof WhitneyStar;
  }

  /** Whether its rows list the same columns as its relation's, in the same order. */
  public boolean followsRelation() {
    return factors.stream().allMatch(factor -> isSum(factor) || factor.relation().isIdentity());
  }

  /** Diagonal factors join the one after them, so that only gathers take a pass over a row. */
  public Rows rows(Domain domain) {
    Rows product = null;
    for (int start = 0; start < size(); ) {
      int last = start;
      while (last < size() - 1 && factors.get(last).relation().isIdentity()) {
        last++;
      }
      int rowCount = domain.length(factors.get(start).relation().from());
      Rows gather = factors.get(last).rows(domain);
      for (int i = last - 1; i >= start; i--) {
        gather = factors.get(i).rows(domain).times(gather, rowCount);
      }
      product = product == null ? gather : product.times(gather, rowCount);
      start = last + 1;
    }
    return requireNonNull(product);
  }

  public String label() {
    String labels = factors.stream().map(Factor::label).collect(Collectors.joining(" "));
    return size() == 1 ? labels : "[" + labels + "]";
  }

  private static boolean isSum(Factor factor) {
    return factor instanceof FaceSum || factor instanceof CofaceSum;
  }
}
