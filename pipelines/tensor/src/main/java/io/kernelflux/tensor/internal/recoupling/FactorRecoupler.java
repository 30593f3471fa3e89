package io.kernelflux.tensor.internal.recoupling;

import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Ints;
import io.kernelflux.tensor.internal.layout.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the recoupling matrices of one factor of a symmetry along one route. Thread-safe. */
final class FactorRecoupler {
  /** Terms that cancel exactly leave less than this. */
  private static final double ROUNDING = 1e-15;

  /** Two generations of weights, and the matrix that they become. */
  private static final int BYTES_PER_WEIGHT = 56;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Row(int[] columns, double[] weights) {}

  private final FusionRules rules;
  private final int factor;
  private final Route route;
  private final Recouplings shared;
  private final Allowance allowance;
  private final LineMoves moves;
  private final int[] untouchedLines;

  FactorRecoupler(
      FusionRules rules, int factor, Route route, Recouplings shared, Allowance allowance) {
    this.rules = rules;
    this.factor = factor;
    this.route = route;
    this.shared = shared;
    this.allowance = allowance;
    this.moves = new LineMoves(rules, allowance);
    this.untouchedLines =
        IntStream.range(1, route.flags.size()).filter(line -> !route.touches(line)).toArray();
  }

  Ints path(Pair pair) {
    return new Ints(pair.path(factor));
  }

  /** For all the source's pairs that have some uncoupled sectors. */
  Recoupling recouple(List<Pair> group) {
    Pair any = group.get(0);
    int[] sectors = new int[any.rank()];
    for (int at = 0; at < sectors.length; at++) {
      int sector = any.sector(Route.legAt(at, route.sourceCodomain, sectors.length)).of(factor);
      sectors[at] = at < route.sourceCodomain ? sector : rules.dual(sector);
    }
    return shared.get(rules, route, new Ints(sectors), () -> compute(sectors, group));
  }

  private Recoupling compute(int[] sectors, List<Pair> group) {
    TreeSet<Ints> distinct = new TreeSet<>();
    group.forEach(pair -> distinct.add(path(pair)));
    List<Ints> sources = List.copyOf(distinct);
    Collection<List<Ints>> classes = mixingClasses(sources);
    double weights = 0;
    for (List<Ints> paths : classes) {
      weights += (double) paths.size() * paths.size();
    }
    allowance.take(weights, BYTES_PER_WEIGHT, "recoupling matrices of %s entries");
    SortedMap<Ints, Row> rows = new TreeMap<>();
    for (List<Ints> paths : classes) {
      int[] columns = new int[paths.size()];
      Arrays.setAll(columns, i -> Collections.binarySearch(sources, paths.get(i)));
      new Superposition(rules, moves, allowance, sectors, paths)
          .follow(route)
          .forEach((target, own) -> rows.put(target, new Row(columns, own)));
    }
    Matrix matrix = compress(rows.values(), (int) weights);
    allowance.giveBack(weights, BYTES_PER_WEIGHT);
    return new Recoupling(sources, List.copyOf(rows.keySet()), matrix);
  }

  /** Only paths that agree wherever the route does not go can mix, so the matrix is in blocks. */
  private Collection<List<Ints>> mixingClasses(List<Ints> paths) {
    Map<Ints, List<Ints>> classes = new HashMap<>();
    for (Ints path : paths) {
      int[] untouched = new int[untouchedLines.length];
      Arrays.setAll(untouched, i -> path.get(untouchedLines[i]));
      classes.computeIfAbsent(new Ints(untouched), unseen -> new ArrayList<>()).add(path);
    }
    return classes.values();
  }

  private static Matrix compress(Collection<Row> rows, int maxTerms) {
    Matrix.Builder matrix = new Matrix.Builder(rows.size(), maxTerms);
    for (Row row : rows) {
      int count = row.columns.length;
      for (int i = 0; i < count; i++) {
        double re = row.weights[i];
        double im = row.weights.length > count ? row.weights[count + i] : 0;
        if (Math.abs(re) + Math.abs(im) > ROUNDING) {
          matrix.add(row.columns[i], re, im);
        }
      }
      matrix.endRow();
    }
    return matrix.build();
  }
}
