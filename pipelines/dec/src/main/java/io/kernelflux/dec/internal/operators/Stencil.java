package io.kernelflux.dec.internal.operators;

import java.util.List;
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
    return size() > 1
        || !(factors.get(0) instanceof FaceSum || factors.get(0) instanceof CofaceSum);
  }

  public Rows rows(Domain domain) {
    Rows rows = factors.get(0).rows(domain);
    for (Factor factor : factors.subList(1, size())) {
      rows = rows.times(factor.rows(domain), domain.length(factor.relation().from()));
    }
    return rows;
  }

  public String label() {
    String labels = factors.stream().map(Factor::label).collect(Collectors.joining(" "));
    return size() == 1 ? labels : "[" + labels + "]";
  }
}
