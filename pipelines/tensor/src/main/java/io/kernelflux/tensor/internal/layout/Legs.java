package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.internal.symmetry.Product;
import java.util.ArrayList;
import java.util.List;

/** A tensor's codomain and domain. Its legs are numbered through both. Immutable. */
public final class Legs {
  public static final int MAX_LEGS = 64;

  private final Product symmetry;
  private final List<Leg> codomain;
  private final List<Leg> domain;
  private final int hash;

  public Legs(Product symmetry, List<Leg> codomain, List<Leg> domain) {
    this.symmetry = symmetry;
    this.codomain = List.copyOf(codomain);
    this.domain = List.copyOf(domain);
    this.hash = 1021 * codomain.hashCode() + domain.hashCode();
    if (rank() > MAX_LEGS) {
      throw new IllegalArgumentException(
          "A tensor has at most %d legs, not %d.".formatted(MAX_LEGS, rank()));
    }
    for (int leg = 0; leg < rank(); leg++) {
      if (!listed(leg).symmetry().equals(symmetry)) {
        throw new IllegalArgumentException(
            "Leg %d has the symmetry %s, but the tensor has %s."
                .formatted(leg, listed(leg).symmetry(), symmetry));
      }
    }
  }

  public Product symmetry() {
    return symmetry;
  }

  public List<Leg> codomain() {
    return codomain;
  }

  public List<Leg> domain() {
    return domain;
  }

  public int rank() {
    return codomain.size() + domain.size();
  }

  public boolean isInCodomain(int leg) {
    return leg < codomain.size();
  }

  /** A leg's space as the codomain or the domain lists it. */
  public Leg listed(int leg) {
    return isInCodomain(leg) ? codomain.get(leg) : domain.get(leg - codomain.size());
  }

  /** A leg's space as it would be listed in the codomain. */
  public Leg leg(int leg) {
    return isInCodomain(leg) ? listed(leg) : listed(leg).dual();
  }

  /** The spaces with these legs as the codomain and as the domain. */
  public Legs select(List<Integer> newCodomain, List<Integer> newDomain) {
    List<Leg> outgoing = new ArrayList<>();
    List<Leg> incoming = new ArrayList<>();
    newCodomain.forEach(leg -> outgoing.add(leg(leg)));
    newDomain.forEach(leg -> incoming.add(isInCodomain(leg) ? listed(leg).dual() : listed(leg)));
    return new Legs(symmetry, outgoing, incoming);
  }

  public Legs adjoint() {
    return new Legs(symmetry, domain, codomain);
  }

  /** About how much memory this keeps reachable. */
  public long bytes() {
    long bytes = 100;
    for (int leg = 0; leg < rank(); leg++) {
      bytes += 100 + 100L * listed(leg).sectors().size();
    }
    return bytes;
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Legs that
            && hash == that.hash
            && codomain.equals(that.codomain)
            && domain.equals(that.domain)
            && symmetry.equals(that.symmetry));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return symmetry + " " + codomain + " <- " + domain;
  }
}
