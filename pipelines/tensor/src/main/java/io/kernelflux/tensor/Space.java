package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The space of one leg: how often each sector occurs in it, and whether it is dual. Immutable.
 *
 * <pre>{@code
 * Space bond = Space.of(Symmetry.SU2, Map.of("0", 4, "1/2", 6, "1", 2));
 * }</pre>
 */
public final class Space {
  final Leg leg;

  Space(Leg leg) {
    this.leg = leg;
  }

  /**
   * A space that is not dual. Sectors of degeneracy 0 are left out.
   *
   * @throws IllegalArgumentException if a label is unknown, two name one sector, or a degeneracy is
   *     negative
   */
  public static Space of(Symmetry symmetry, Map<String, Integer> degeneracies) {
    Map<Sector, String> labels = new HashMap<>();
    SortedMap<Sector, Integer> present = new TreeMap<>();
    degeneracies.forEach(
        (label, degeneracy) -> {
          Sector sector = symmetry.product.sector(label);
          String earlier = labels.put(sector, label);
          if (earlier != null) {
            throw new IllegalArgumentException(
                "The labels \"%s\" and \"%s\" repeat one sector.".formatted(earlier, label));
          }
          if (degeneracy < 0) {
            throw new IllegalArgumentException(
                "Sector \"%s\" has the negative degeneracy %d.".formatted(label, degeneracy));
          }
          if (degeneracy > 0) {
            present.put(sector, degeneracy);
          }
        });
    return new Space(Leg.of(symmetry.product, present, false));
  }

  /** The unit sector once: the space of a leg that carries nothing. */
  public static Space unit(Symmetry symmetry) {
    return of(symmetry, Map.of(symmetry.product.label(symmetry.product.unit()), 1));
  }

  /**
   * The space that has a state for each combination of theirs. It is not dual.
   *
   * @throws IllegalArgumentException if there are none, or their symmetries differ
   */
  public static Space fuse(List<Space> spaces) {
    return new Space(Leg.fuse(spaces.stream().map(space -> space.leg).toList()));
  }

  /** Each degeneracy times its sector's quantum dimension, summed: the length of a dense axis. */
  public double dimension() {
    return leg.dimension();
  }

  public Symmetry symmetry() {
    return new Symmetry(leg.symmetry());
  }

  /** The same degeneracies, with the other flag. */
  public Space dual() {
    return new Space(leg.dual());
  }

  public boolean isDual() {
    return leg.isDual();
  }

  /** By label, in sector order. A dual space has the duals of these sectors. */
  public Map<String, Integer> degeneracies() {
    return Collections.unmodifiableMap(leg.degeneraciesByLabel());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Space that && leg.equals(that.leg);
  }

  @Override
  public int hashCode() {
    return leg.hashCode();
  }

  @Override
  public String toString() {
    return leg.symmetry() + " " + leg;
  }
}
