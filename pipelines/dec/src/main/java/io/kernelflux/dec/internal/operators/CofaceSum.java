package io.kernelflux.dec.internal.operators;

/** At each k-simplex, the sum over its cofaces by their incidence: the transpose of d. */
public record CofaceSum(int k) implements Factor {
  @Override
  public Relation relation() {
    return Relation.of(Hop.cofaces(k));
  }

  @Override
  public Rows rows(Domain domain) {
    return Hop.cofaces(k).rows(domain);
  }

  @Override
  public String label() {
    return "d'";
  }
}
