package io.kernelflux.tensor.internal.symmetry;

import static java.util.stream.Collectors.joining;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.FusionRules.Braiding;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The fusion rules of several factors together. */
public record Product(List<FusionRules> factors) {
  public static final int MAX_FACTORS = 16;

  /** The most sectors that two may fuse to. */
  private static final int MAX_RESULTS = 100_000;

  public Product {
    factors = List.copyOf(factors);
    if (factors.isEmpty() || factors.size() > MAX_FACTORS) {
      throw new IllegalArgumentException(
          "A symmetry has from 1 to %d factors, not %d.".formatted(MAX_FACTORS, factors.size()));
    }
  }

  public boolean has(Braiding braiding) {
    return factors.stream().anyMatch(rules -> rules.braiding() == braiding);
  }

  public Sector unit() {
    return new Sector(new int[factors.size()]);
  }

  public Sector sector(String label) {
    String[] parts = label.split(",", -1);
    if (parts.length != factors.size()) {
      throw new IllegalArgumentException(
          "%s has no sector \"%s\". Its labels have one part for each factor, as in \"%s\"."
              .formatted(this, label, label(unit())));
    }
    int[] ranks = new int[parts.length];
    Arrays.setAll(ranks, f -> factors.get(f).sector(parts[f].strip()));
    return new Sector(ranks);
  }

  public String label(Sector sector) {
    return IntStream.range(0, factors.size())
        .mapToObj(f -> factors.get(f).label(sector.of(f)))
        .collect(joining(","));
  }

  public Sector dual(Sector sector) {
    int[] ranks = new int[factors.size()];
    for (int f = 0; f < ranks.length; f++) {
      ranks[f] = factors.get(f).dual(sector.of(f));
    }
    return new Sector(ranks);
  }

  /** Every combination of the factors' results, with the first factor running fastest. */
  public Sector[] fuse(Sector a, Sector b) {
    int[][] lists = new int[factors.size()][];
    long count = 1;
    for (int f = 0; f < lists.length; f++) {
      lists[f] = factors.get(f).fuse(a.of(f), b.of(f));
      count *= lists[f].length;
      if (count > MAX_RESULTS) {
        throw new IllegalArgumentException(
            "The spaces are too large to plan: \"%s\" and \"%s\" fuse to more than %d sectors."
                .formatted(label(a), label(b), MAX_RESULTS));
      }
    }
    Sector[] results = new Sector[(int) count];
    for (int i = 0; i < results.length; i++) {
      int[] ranks = new int[lists.length];
      int rest = i;
      for (int f = 0; f < ranks.length; f++) {
        ranks[f] = lists[f][rest % lists[f].length];
        rest /= lists[f].length;
      }
      results[i] = new Sector(ranks);
    }
    return results;
  }

  public double dimension(Sector sector) {
    double product = 1;
    for (int f = 0; f < factors.size(); f++) {
      product *= factors.get(f).dimension(sector.of(f));
    }
    return product;
  }

  public double frobeniusSchur(Sector sector) {
    double product = 1;
    for (int f = 0; f < factors.size(); f++) {
      product *= Symbols.frobeniusSchur(factors.get(f), sector.of(f));
    }
    return product;
  }

  public Complex twist(Sector sector) {
    Complex product = Complex.ONE;
    for (int f = 0; f < factors.size(); f++) {
      product = product.times(Symbols.twist(factors.get(f), sector.of(f)));
    }
    return product;
  }

  @Override
  public String toString() {
    return factors.stream().map(FusionRules::name).collect(joining(" x "));
  }
}
