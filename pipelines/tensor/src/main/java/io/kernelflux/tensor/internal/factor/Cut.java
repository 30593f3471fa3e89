package io.kernelflux.tensor.internal.factor;

import static java.util.stream.Collectors.groupingBy;

import io.kernelflux.tensor.Truncation;
import io.kernelflux.tensor.internal.dense.Lapack.Factors;
import io.kernelflux.tensor.internal.symmetry.Product;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Where a {@link Truncation} cuts the values of all sectors together.
 *
 * @param kept for each sector that keeps any, the indices of those values, rising
 * @param error the norm of the others, each counted as often as its sector's quantum dimension
 */
record Cut(SortedMap<Sector, int[]> kept, double error) {
  /** A sum of irrational dimensions may exceed a bound that it equals by this much. */
  private static final double ROUNDING = 1e-9;

  /** One value, which stands for as many equal ones of the dense matrix as its dimension. */
  private record Multiplet(Sector sector, int index, double magnitude, double dimension) {}

  static Cut of(Product symmetry, SortedMap<Sector, Factors> factors, Truncation truncation) {
    List<Multiplet> all = new ArrayList<>();
    factors.forEach(
        (sector, each) -> {
          double dimension = symmetry.dimension(sector);
          for (int i = 0; i < each.values.length; i++) {
            all.add(new Multiplet(sector, i, Math.abs(each.values[i]), dimension));
          }
        });
    // The sort is stable, so of equal values the earlier sector's stay.
    all.sort(Comparator.comparingDouble(Multiplet::magnitude).reversed());

    double dimension = all.stream().mapToDouble(Multiplet::dimension).sum();
    double error = 0;
    int count = all.size();
    for (; count > 0; count--) {
      Multiplet last = all.get(count - 1);
      double errorWithout = Math.hypot(error, Math.sqrt(last.dimension) * last.magnitude);
      if (dimension <= truncation.dimension() + ROUNDING && !truncation.tolerates(errorWithout)) {
        break;
      }
      dimension -= last.dimension;
      error = errorWithout;
    }

    SortedMap<Sector, int[]> kept = new TreeMap<>();
    all.subList(0, count).stream()
        .collect(groupingBy(Multiplet::sector))
        .forEach(
            (sector, own) ->
                kept.put(sector, own.stream().mapToInt(Multiplet::index).sorted().toArray()));
    return new Cut(kept, error);
  }
}
