package io.kernelflux.files.internal.picture;

import static java.math.MathContext.DECIMAL32;
import static java.math.MathContext.DECIMAL64;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A range of values, and the labelled ticks along it. */
public record Axis(String name, double low, double high, boolean logarithmic, List<Tick> ticks) {
  /** Ticks closer than this share of their size could not be told apart by their labels. */
  private static final double NARROWEST = 1e-9;

  /** A label at a value. */
  public record Tick(double value, String label) {}

  /**
   * Widens a range to the round ticks on either side of it.
   *
   * @param whole whether ticks must be integers
   */
  public static Axis covering(String name, double low, double high, boolean whole) {
    double size = Math.max(Math.abs(low), Math.abs(high));
    if (high - low <= Math.max(NARROWEST * size, Double.MIN_NORMAL)) {
      double margin = size < Double.MIN_NORMAL ? 1 : size / 10;
      return covering(name, low == 0 ? 0 : low - margin, high + margin, whole);
    }
    BigDecimal step = roundStep(BigDecimal.valueOf(Math.max((high - low) / 8, whole ? 1 : 0)));
    BigDecimal first =
        step.multiply(BigDecimal.valueOf(Math.floor(low / step.doubleValue() + NARROWEST)));
    BigDecimal last =
        step.multiply(BigDecimal.valueOf(Math.ceil(high / step.doubleValue() - NARROWEST)));
    return new Axis(
        name, first.doubleValue(), last.doubleValue(), false, multiples(step, first, last));
  }

  /** A logarithmic axis from one power of ten to another. */
  public static Axis decades(String name, double low, double high) {
    int first = (int) Math.floor(Math.log10(low));
    int last = Math.max(first + 1, (int) Math.ceil(Math.log10(high)));
    List<Tick> ticks =
        IntStream.rangeClosed(first, last)
            .mapToObj(BigDecimal.ONE::scaleByPowerOfTen)
            .map(power -> new Tick(power.doubleValue(), power.toPlainString()))
            .toList();
    return new Axis(name, Math.pow(10, first), Math.pow(10, last), true, ticks);
  }

  /** The round ticks inside a range, which part it into at most so many intervals. */
  public static List<Tick> ticksWithin(double low, double high, int intervals) {
    BigDecimal from = BigDecimal.valueOf(low);
    BigDecimal to = BigDecimal.valueOf(high);
    BigDecimal least = to.subtract(from).divide(BigDecimal.valueOf(intervals), DECIMAL64);
    return multiples(roundStep(least), from, to);
  }

  /** Round ticks for the positions from 0 up to {@code count}, which is left out. */
  public static List<Tick> ticksOfIndices(int count, int intervals) {
    BigDecimal step =
        roundStep(BigDecimal.valueOf(Math.max(1, (double) count / Math.max(1, intervals))));
    return multiples(step, BigDecimal.ZERO, BigDecimal.valueOf(count - 1L));
  }

  /** Is 0 at the low end, and 1 at the high. */
  double fraction(double value) {
    return logarithmic
        ? Math.log(value / low) / Math.log(high / low)
        : (value - low) / (high - low);
  }

  private static List<Tick> multiples(BigDecimal step, BigDecimal low, BigDecimal high) {
    BigDecimal first = low.divide(step, 0, RoundingMode.CEILING).multiply(step);
    return Stream.iterate(first, tick -> tick.compareTo(high) <= 0, step::add)
        .map(tick -> new Tick(tick.doubleValue(), label(tick.stripTrailingZeros(), step)))
        .toList();
  }

  /** Returns the next 1, 2 or 5 times a power of ten, and forgives an error of rounding. */
  private static BigDecimal roundStep(BigDecimal least) {
    BigDecimal rounded = least.round(DECIMAL32).round(new MathContext(1, RoundingMode.UP));
    int digit = rounded.unscaledValue().intValue();
    return BigDecimal.valueOf(digit <= 2 ? digit : digit <= 5 ? 5 : 10, rounded.scale());
  }

  private static String label(BigDecimal tick, BigDecimal step) {
    int exponent = tick.precision() - tick.scale() - 1;
    return exponent == 0 || Math.abs(step.scale()) <= 5
        ? tick.toPlainString()
        : tick.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }
}
