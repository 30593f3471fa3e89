package io.kernelflux.cli.bench;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.workloads.Workload;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.function.Supplier;
import picocli.CommandLine.ParentCommand;

/**
 * A subcommand of {@code bench}. It keeps the best of many runs, since noise only ever adds time.
 */
abstract class Benchmark implements Runnable {
  /** The first run may compile kernels or allocate memory. */
  private static final int MIN_RUNS = 2;

  @ParentCommand BenchCommand bench = new BenchCommand();

  /** Prepares a workload, times it, and frees it. */
  final double bestMillis(String task, Duration budget, Supplier<Workload> preparation) {
    try (Workload workload = Blocking.awaitCall(preparation)) {
      return bestMillis(task, budget, workload);
    }
  }

  /** Starts runs until the budget is spent, and returns the shortest time of a step. */
  final double bestMillis(String task, Duration budget, Workload workload) {
    try (Bar bar = new Bar(task, bench.streams())) {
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
  }

  /** Upwards, so that no time reads as 0. */
  static BigDecimal rounded(double time, int decimals) {
    return BigDecimal.valueOf(time).setScale(decimals, RoundingMode.UP);
  }
}
