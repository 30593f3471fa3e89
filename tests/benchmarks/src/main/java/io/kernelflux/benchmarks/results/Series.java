package io.kernelflux.benchmarks.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/**
 * The times of one workload, in ms. What was not measured is {@link #NONE}, whose figures are NaN,
 * as is all that is computed from them.
 *
 * @param bests the shortest call of each round
 * @param medians the median call of each round
 * @param slowest the longest call of all
 */
public record Series(
    List<Double> bests, List<Double> medians, double slowest, Map<String, Long> facts) {
  public static final Series NONE = new Series(List.of(), List.of(), Double.NaN, Map.of());

  private static final MathContext KEPT_DIGITS = new MathContext(4);

  /** From the calls of each round. */
  public static Series of(List<List<Double>> rounds, Map<String, Long> facts) {
    return new Series(
        rounds.stream().map(calls -> rounded(Collections.min(calls))).toList(),
        rounds.stream().map(calls -> rounded(middleOf(calls))).toList(),
        rounded(Collections.max(rounds.stream().flatMap(List::stream).toList())),
        new TreeMap<>(facts));
  }

  public boolean measured() {
    return !bests.isEmpty();
  }

  public double best() {
    return measured() ? Collections.min(bests) : Double.NaN;
  }

  public double median() {
    return middleOf(medians);
  }

  public double fact(String name) {
    Long value = facts.get(name);
    return value == null ? Double.NaN : value;
  }

  public Series times(double factor) {
    return new Series(
        bests.stream().map(time -> time * factor).toList(),
        medians.stream().map(time -> time * factor).toList(),
        slowest * factor,
        facts);
  }

  /** The median of the ratios in the rounds that both took part in, so that drift cancels. */
  public double over(Series other) {
    return paired(other, (own, others) -> own / others);
  }

  /** Like {@link #over}, for the difference. */
  public double minus(Series other) {
    return paired(other, (own, others) -> own - others);
  }

  private double paired(Series other, DoubleBinaryOperator comparison) {
    return middleOf(
        IntStream.range(0, Math.min(medians.size(), other.medians.size()))
            .mapToObj(
                round -> comparison.applyAsDouble(medians.get(round), other.medians.get(round)))
            .toList());
  }

  private static double middleOf(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    int count = sorted.size();
    return count == 0 ? Double.NaN : (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
  }

  private static double rounded(double time) {
    return BigDecimal.valueOf(time).round(KEPT_DIGITS).doubleValue();
  }
}
