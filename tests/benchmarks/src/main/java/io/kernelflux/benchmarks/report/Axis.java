package io.kernelflux.benchmarks.report;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Places values from {@code low} to {@code high} between two coordinates. */
record Axis(double low, double high, boolean logarithmic, double from, double to) {
  /** From one power of ten to another. */
  static Axis decades(DoubleSummaryStatistics values, double from, double to) {
    double low = Math.pow(10, Math.floor(Math.log10(values.getMin())));
    double high = Math.pow(10, Math.ceil(Math.log10(values.getMax())));
    return new Axis(low, Math.max(high, 10 * low), true, from, to);
  }

  double place(double value) {
    double share =
        logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    return from + share * (to - from);
  }

  double[] ticks() {
    return logarithmic
        ? DoubleStream.iterate(low, tick -> tick < 1.01 * high, tick -> 10 * tick).toArray()
        : IntStream.rangeClosed(0, 4)
            .mapToDouble(quarter -> low + quarter * (high - low) / 4)
            .toArray();
  }
}
