package io.kernelflux.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** Times an operation many times and keeps the best, since noise only ever adds time. */
final class Stopwatch {
  /** The first run may compile kernels or allocate memory. */
  private static final int MIN_RUNS = 2;

  private Stopwatch() {}

  /**
   * Returns the shortest time from subscription to result, in milliseconds.
   *
   * @param setUp runs before each run, untimed
   * @param budget how long to go on starting runs
   */
  static BigDecimal bestMillis(Mono<?> setUp, Mono<?> operation, Duration budget, Bar bar) {
    long began = System.nanoTime();
    long best = Long.MAX_VALUE;
    long spent = 0;
    for (int runs = 0; runs < MIN_RUNS || spent < budget.toNanos(); runs++) {
      setUp.block();
      long start = System.nanoTime();
      operation.block();
      long end = System.nanoTime();
      best = Math.min(best, end - start);
      spent = end - began;
      bar.update(spent, budget.toNanos());
    }
    return BigDecimal.valueOf(best).movePointLeft(6).setScale(3, RoundingMode.UP);
  }
}
