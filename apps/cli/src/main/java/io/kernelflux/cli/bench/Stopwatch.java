package io.kernelflux.cli.bench;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.workloads.Workload;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/** Times an operation many times and keeps the best, since noise only ever adds time. */
final class Stopwatch {
  /** The first run may compile kernels or allocate memory. */
  private static final int MIN_RUNS = 2;

  private Stopwatch() {}

  /**
   * Returns the shortest time of a step, in milliseconds.
   *
   * @param budget how long to go on starting runs
   */
  static double bestMillis(Workload workload, Duration budget, Bar bar) {
    long began = System.nanoTime();
    double best = Double.POSITIVE_INFINITY;
    long spent = 0;
    for (int runs = 0; runs < MIN_RUNS || spent < budget.toNanos(); runs++) {
      best = Math.min(best, workload.millis());
      spent = System.nanoTime() - began;
      bar.update(spent, budget.toNanos());
    }
    return best;
  }

  /** Upwards, so that no time reads as 0. */
  static BigDecimal rounded(double time, int decimals) {
    return BigDecimal.valueOf(time).setScale(decimals, RoundingMode.UP);
  }
}
