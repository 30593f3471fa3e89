package io.kernelflux.qec.internal.relay;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.qec.internal.model.Block;
import io.kernelflux.qec.internal.model.Unrolled;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Random;
import java.util.SortedMap;

/** Which errors flip which detectors, called checks here, and the errors' priors as integers. */
final class Graph {
  /** Ten bits, and twice the largest prior, so that a check can overrule any prior. */
  static final int LARGEST_MESSAGE = 1023;

  private static final int LARGEST_PRIOR = 512;
  private static final int MAX_SIZE = 1 << 24;
  private static final int MAX_DEGREE = 1 << 19;

  /** ln((1 - p) / p) for p = 4e-11. Scaling to a rarer error would coarsen all other priors. */
  private static final double LARGEST_LOG_RATIO = 24;

  /**
   * An error with at most so many checks needs only 16 bits for its marginal. That sums a prior, a
   * memory of up to 4,608 and a message from each check, and one message is then taken from it.
   */
  private static final int MOST_CHECKS_FOR_16_BITS = 26;

  /** For each error, its checks in rising order. */
  final int[][] checksOf;

  /** For each check, its errors in rising order. */
  final int[][] errorsOf;

  final int edges;
  final int observables;

  /** How many bits a marginal needs: 16 or 32. */
  final int marginalBits;

  /** For each error, its prior in the high half, and 16 random bits in the low half. */
  final ConstantArray<int[]> traits;

  /** For each error, its observables. */
  final ConstantArray<int[]> flips;

  Graph(Block model) {
    int checks = require(model.totals().detectors(), MAX_SIZE, "detectors");
    SortedMap<int[], Double> errors = new Unrolled(model).errors();
    int[][] symptoms = errors.keySet().toArray(int[][]::new);
    checksOf = new int[require(symptoms.length, MAX_SIZE, "errors")][];
    int[][] observablesOf = new int[symptoms.length][];
    for (int error = 0; error < symptoms.length; error++) {
      checksOf[error] = Unrolled.detectorsIn(symptoms[error]);
      observablesOf[error] = Unrolled.observablesIn(symptoms[error]);
    }
    long edgeCount = Arrays.stream(checksOf).mapToLong(row -> row.length).sum();
    edges = require(edgeCount, MAX_SIZE, "pairs of an error and a detector that it flips");
    int degree = SparseRows.longest(checksOf, 0, checksOf.length);
    require(degree, MAX_DEGREE, "detectors for one error");
    marginalBits = degree <= MOST_CHECKS_FOR_16_BITS ? Short.SIZE : Integer.SIZE;
    errorsOf = transposed(checksOf, checks);
    observables = model.totals().observables();
    traits = ConstantArray.withoutCopy(ElementType.INT, traits(errors.values()));
    flips = SparseRows.table(observablesOf, 1);
  }

  int checks() {
    return errorsOf.length;
  }

  int errors() {
    return checksOf.length;
  }

  /** In proportion to the work of an iteration, and never 0. */
  int size() {
    return edges + errors() + checks() + 1;
  }

  /** Min-sum is blind to the scale of the priors, so the largest takes the whole range. */
  private static int[] traits(Collection<Double> probabilities) {
    double[] ratios = probabilities.stream().mapToDouble(Graph::logRatio).toArray();
    double scale = LARGEST_PRIOR / Arrays.stream(ratios).map(Math::abs).reduce(1e-9, Math::max);
    Random sameEverywhere = new Random(0);
    int[] traits = new int[Math.max(ratios.length, 1)];
    for (int error = 0; error < ratios.length; error++) {
      traits[error] =
          (int) Math.round(scale * ratios[error]) << 16 | sameEverywhere.nextInt(1 << 16);
    }
    return traits;
  }

  private static double logRatio(double probability) {
    double ratio = StrictMath.log((1 - probability) / probability);
    return Math.max(-LARGEST_LOG_RATIO, Math.min(ratio, LARGEST_LOG_RATIO));
  }

  private static int[][] transposed(int[][] rows, int columns) {
    int[] lengths = new int[columns];
    Arrays.stream(rows).flatMapToInt(Arrays::stream).forEach(column -> lengths[column]++);
    int[] none = {};
    int[][] transposed = new int[columns][];
    Arrays.setAll(transposed, column -> lengths[column] == 0 ? none : new int[lengths[column]]);
    for (int row = rows.length - 1; row >= 0; row--) {
      for (int column : rows[row]) {
        transposed[column][--lengths[column]] = row;
      }
    }
    return transposed;
  }

  private static int require(long count, int limit, String what) {
    if (count > limit) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "The decoder takes at most %,d %s, but this model has %,d.",
              limit,
              what,
              count));
    }
    return (int) count;
  }
}
