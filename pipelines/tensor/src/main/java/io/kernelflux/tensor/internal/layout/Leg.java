package io.kernelflux.tensor.internal.layout;

import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The space of one leg: degeneracies by sector, and a flag that says it is dual. Immutable. */
public final class Leg {
  /** A message lists no more sectors than this. */
  private static final int SHOWN = 8;

  private final Product symmetry;
  private final List<Sector> keys;
  private final int[] degeneracies;
  private final boolean dual;
  private final List<Sector> sectors;
  private final int hash;

  private Leg(Product symmetry, List<Sector> keys, int[] degeneracies, boolean dual) {
    this.symmetry = symmetry;
    this.keys = keys;
    this.degeneracies = degeneracies;
    this.dual = dual;
    this.sectors = dual ? keys.stream().map(symmetry::dual).toList() : keys;
    this.hash = 2 * (31 * keys.hashCode() + Arrays.hashCode(degeneracies)) + (dual ? 1 : 0);
  }

  /** The degeneracies must be positive. */
  public static Leg of(Product symmetry, SortedMap<Sector, Integer> degeneracies, boolean dual) {
    int[] values = degeneracies.values().stream().mapToInt(Integer::intValue).toArray();
    return new Leg(symmetry, List.copyOf(degeneracies.keySet()), values, dual);
  }

  /** The space that has a state for each combination of theirs. It is not dual. */
  public static Leg fuse(List<Leg> spaces) {
    if (spaces.isEmpty()) {
      throw new IllegalArgumentException("It takes at least one space to fuse.");
    }
    Legs checked = new Legs(spaces.get(0).symmetry, spaces, List.of());
    SortedMap<Sector, Integer> sizes = new TreeMap<>();
    new Census(checked.symmetry(), spaces, new Allowance())
        .coupled()
        .forEach(
            (sector, count) -> sizes.put(sector, Sizes.numbers(count.size, ScalarType.FLOAT64)));
    return of(checked.symmetry(), sizes, false);
  }

  public Product symmetry() {
    return symmetry;
  }

  public boolean isDual() {
    return dual;
  }

  /** The keys in sector order, each replaced by its dual if the flag is set. */
  public List<Sector> sectors() {
    return sectors;
  }

  /** Of the sector at this index of {@link #sectors}. */
  public int degeneracy(int index) {
    return degeneracies[index];
  }

  /** The sum of the sectors' quantum dimensions, each as often as it occurs. */
  public double dimension() {
    double sum = 0;
    for (int i = 0; i < degeneracies.length; i++) {
      sum += degeneracies[i] * symmetry.dimension(keys.get(i));
    }
    return sum;
  }

  public Map<String, Integer> degeneraciesByLabel() {
    Map<String, Integer> byLabel = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      byLabel.put(symmetry.label(keys.get(i)), degeneracies[i]);
    }
    return byLabel;
  }

  public Leg dual() {
    return new Leg(symmetry, keys, degeneracies, !dual);
  }

  /** The same sectors under the other flag. */
  public Leg flipped() {
    SortedMap<Sector, Integer> duals = new TreeMap<>();
    for (int i = 0; i < keys.size(); i++) {
      duals.put(symmetry.dual(keys.get(i)), degeneracies[i]);
    }
    return of(symmetry, duals, !dual);
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Leg that
            && hash == that.hash
            && dual == that.dual
            && Arrays.equals(degeneracies, that.degeneracies)
            && keys.equals(that.keys)
            && symmetry.equals(that.symmetry));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("; ", "{", dual ? "}*" : "}");
    for (int i = 0; i < Math.min(keys.size(), SHOWN); i++) {
      text.add(symmetry.label(keys.get(i)) + ": " + degeneracies[i]);
    }
    return (keys.size() > SHOWN ? text.add((keys.size() - SHOWN) + " more") : text).toString();
  }
}
