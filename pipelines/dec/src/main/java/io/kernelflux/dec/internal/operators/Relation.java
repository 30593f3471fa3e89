package io.kernelflux.dec.internal.operators;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Which entries an operator reads for each that it writes: those at the end of a path of hops, each
 * once. With no hops, an entry's only neighbour is itself.
 */
public record Relation(Space from, List<Hop> hops) {
  public static Relation identity(Space space) {
    return new Relation(space, List.of());
  }

  public static Relation of(Hop... hops) {
    return new Relation(hops[0].from(), List.of(hops));
  }

  public Space to() {
    return isIdentity() ? from : hops.get(hops.size() - 1).to();
  }

  public boolean isIdentity() {
    return hops.isEmpty();
  }

  /** Whether each neighbour has a sign, which paths of several hops do not. */
  public boolean signed() {
    return hops.size() == 1 && hops.get(0).signed();
  }

  /** How many neighbours every entry has, or 0 if that depends on the mesh. */
  public int fixedWidth() {
    if (isIdentity()) {
      return 1;
    }
    return hops.size() == 1 ? hops.get(0).width() : 0;
  }

  public Relation then(Relation next) {
    return new Relation(from, Stream.concat(hops.stream(), next.hops.stream()).toList());
  }

  /** How many neighbours each entry has. For one thread. */
  public IntUnaryOperator lengths(Domain domain) {
    if (hops.size() == 1
        && (hops.get(0).kind() == Hop.Kind.COFACES || hops.get(0).kind() == Hop.Kind.FAR_ENDS)) {
      int[] starts = domain.complex().cofacets(from.dimension()).starts();
      return i -> starts[i + 1] - starts[i];
    }
    Rows rows = rows(domain);
    SparseRow row = new SparseRow(domain.length(to()));
    return i -> row.set(rows, i).size();
  }

  /** The neighbours, always in one order. If it is {@link #signed}, their weights are the signs. */
  public Rows rows(Domain domain) {
    if (isIdentity()) {
      return new Rows.Diagonal(row -> 1);
    }
    Rows rows = hops.get(0).rows(domain);
    for (Hop hop : hops.subList(1, hops.size())) {
      rows = rows.times(hop.rows(domain), domain.length(hop.from()));
    }
    return rows;
  }
}
