package io.kernelflux.stabilizer.internal.picture;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;

/** A range of values, with ticks at the multiples of a round step. */
record Axis(double low, double high, BigDecimal step) {
  /** Ticks closer than this share of their size could not be told apart by their labels. */
  private static final double NARROWEST = 1e-9;

  /**
   * Widens a range to the ticks on either side of it.
   *
   * @param whole whether ticks must be integers
   */
  static Axis covering(double low, double high, int intervals, boolean whole) {
    double size = Math.max(Math.abs(low), Math.abs(high));
    if (high - low <= Math.max(NARROWEST * size, Double.MIN_NORMAL)) {
      double margin = size < Double.MIN_NORMAL ? 1 : size / 10;
      return covering(low == 0 ? 0 : low - margin, high + margin, intervals, whole);
    }
    BigDecimal step = roundUp(Math.max((high - low) / intervals, whole ? 1 : 0));
    double unit = step.doubleValue();
    return new Axis(
        unit * Math.floor(low / unit + NARROWEST), unit * Math.ceil(high / unit - NARROWEST), step);
  }

  /** The positions from 0 up to {@code count}, which is left out. */
  static Axis ofIndices(int count, int intervals) {
    return new Axis(0, count - 1, roundUp(Math.max(1, (double) count / Math.max(1, intervals))));
  }

  static String label(BigDecimal tick) {
    BigDecimal value = tick.stripTrailingZeros();
    return Math.abs(value.scale()) > 7 ? value.toString() : value.toPlainString();
  }

  List<BigDecimal> ticks() {
    double unit = step.doubleValue();
    long first = Math.round(low / unit);
    return LongStream.rangeClosed(first, first + (long) Math.floor((high - low) / unit + 1e-4))
        .mapToObj(multiple -> step.multiply(BigDecimal.valueOf(multiple)))
        .toList();
  }

  /** Is 0 at the low end, and 1 at the high. */
  double fraction(double value) {
    return (value - low) / (high - low);
  }

  /** Returns the next 1, 2 or 5 times a power of ten. */
  private static BigDecimal roundUp(double value) {
    int exponent = (int) Math.floor(Math.log10(value));
    double leading = value / Math.pow(10, exponent) - NARROWEST;
    int round = leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10;
    return BigDecimal.valueOf(round).scaleByPowerOfTen(exponent);
  }
}
