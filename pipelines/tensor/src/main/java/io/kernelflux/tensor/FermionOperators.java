package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.symmetry.Product;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The operators of fermions on a site. One on n sites has n legs of its {@link #space} on each
 * side. The symmetry gives the signs when it meets sites that are not neighbours, so there are no
 * Jordan-Wigner strings. Immutable.
 */
public final class FermionOperators {
  private static final Symmetry PARITY = Symmetry.FERMION_PARITY;
  private static final Symmetry CHARGE = PARITY.times(Symmetry.U1);

  /** The sector of each state, in which a bit is a mode: spin up first, and then down. */
  private static final Map<Symmetry, String> SPINLESS = Map.of(PARITY, "0 1", CHARGE, "0,0 1,1");

  private static final Map<Symmetry, String> SPINFUL =
      Map.ofEntries(
          Map.entry(PARITY, "0 1 1 0"),
          Map.entry(PARITY.times(Symmetry.SU2), "0,0 1,1/2 1,1/2 0,0"),
          Map.entry(CHARGE, "0,0 1,1 1,1 0,2"),
          Map.entry(CHARGE.times(Symmetry.U1), "0,0,0 1,1,1/2 1,1,-1/2 0,2,0"),
          Map.entry(CHARGE.times(Symmetry.SU2), "0,0,0 1,1,1/2 1,1,1/2 0,2,0"));

  private final Space space;

  /** The occupied modes of each state, in the order of a dense axis. */
  private final int[] states;

  private FermionOperators(Symmetry symmetry, Map<Symmetry, String> known) {
    String sectors = known.get(symmetry);
    if (sectors == null) {
      throw new IllegalArgumentException(
          "These fermions have one of the symmetries %s, not %s."
              .formatted(
                  known.keySet().stream().map(Symmetry::toString).sorted().toList(), symmetry));
    }
    List<String> labels = List.of(sectors.split(" "));
    Product product = symmetry.product;
    Map<String, Integer> degeneracies = new HashMap<>();
    for (String label : labels) {
      int multiplet = (int) product.dimension(product.sector(label));
      degeneracies.put(label, Collections.frequency(labels, label) / multiplet);
    }
    space = Space.of(symmetry, degeneracies);
    states =
        IntStream.range(0, labels.size())
            .boxed()
            .sorted(Comparator.comparing(state -> product.sector(labels.get(state))))
            .mapToInt(state -> state)
            .toArray();
  }

  /**
   * One mode to a site, with {@code fZ2} or with {@code fZ2 x U1}, whose charge counts fermions.
   */
  public static FermionOperators spinless(Symmetry symmetry) {
    return new FermionOperators(symmetry, SPINLESS);
  }

  /**
   * Spin 1/2, with {@code fZ2}, {@code fZ2 x SU2}, {@code fZ2 x U1}, {@code fZ2 x U1 x U1} or
   * {@code fZ2 x U1 x SU2}. The first U(1) charge counts fermions, and the second is their spin
   * along z.
   */
  public static FermionOperators spinful(Symmetry symmetry) {
    return new FermionOperators(symmetry, SPINFUL);
  }

  public Space space() {
    return space;
  }

  /** The number of fermions on a site. */
  public SymmetricTensor number() {
    return Operator.real(space, 1, (to, from) -> to == from ? Integer.bitCount(states[from]) : 0);
  }

  /** n↑ n↓, which is 0 without spin. */
  public SymmetricTensor doubleOccupancy() {
    return Operator.real(space, 1, (to, from) -> to == from && states[from] == 0b11 ? 1 : 0);
  }

  /** c†₁c₂ + c†₂c₁, summed over spin, on two sites. */
  public SymmetricTensor hopping() {
    int n = states.length;
    return Operator.real(
        space,
        2,
        (to, from) ->
            hop(states[to % n] + n * states[to / n], states[from % n] + n * states[from / n]));
  }

  /** The amplitude between two states of both sites' modes. */
  private double hop(int to, int from) {
    for (int here = 1; here < states.length; here *= 2) {
      int there = here * states.length;
      if ((to ^ from) == (here | there) && Integer.bitCount(to) == Integer.bitCount(from)) {
        int passed = Integer.bitCount(from & (there - 2 * here));
        return passed % 2 == 0 ? 1 : -1;
      }
    }
    return 0;
  }
}
