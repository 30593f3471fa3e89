package io.kernelflux.stabilizer;

import io.kernelflux.files.internal.picture.Axis;
import io.kernelflux.files.internal.picture.Chart;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Labelled lines on linear axes, which cover every point. Immutable.
 *
 * <pre>{@code
 * Picture picture = LinePlot.titled("Half-chain entropy")
 *     .withAxes("measurement rate", "bits")
 *     .withSeries("64 qubits", rates, means)
 *     .draw();
 * }</pre>
 *
 * <p>The font is built in, and has Latin, Greek and Cyrillic letters.
 */
public final class LinePlot {
  /** Leaves room to round the axes outwards without overflow. */
  private static final double LARGEST = 1e300;

  private static final int HEIGHT = 480;

  @SuppressWarnings("ArrayRecordComponent")
  private record Series(Chart.Pen pen, double[] xs, double[] ys, double[] errors) {
    DoubleStream endsOfBars() {
      return IntStream.range(0, 2 * ys.length)
          .mapToDouble(end -> ys[end / 2] + (end % 2 == 0 ? -1 : 1) * errors[end / 2]);
    }

    void drawOn(Chart chart) {
      for (int i = 0; i < xs.length; i++) {
        if (errors[i] > 0) {
          chart.errorBar(pen, xs[i], ys[i] - errors[i], ys[i] + errors[i]);
        }
      }
      chart.line(pen, xs, ys);
    }
  }

  private final String title;
  private final String xLabel;
  private final String yLabel;
  private final List<Series> series;

  private LinePlot(String title, String xLabel, String yLabel, List<Series> series) {
    this.title = title;
    this.xLabel = xLabel;
    this.yLabel = yLabel;
    this.series = series;
  }

  /** A plot with no series yet. */
  public static LinePlot titled(String title) {
    return new LinePlot(title, "", "", List.of());
  }

  /** Names the horizontal and the vertical axis. */
  public LinePlot withAxes(String xLabel, String yLabel) {
    return new LinePlot(title, xLabel, yLabel, series);
  }

  /**
   * Adds a line through a copy of the points, in their order. A plot takes up to 12.
   *
   * @param label its name in the legend, or empty for none
   * @throws IllegalArgumentException if the arrays are empty or differ in length, or a value is NaN
   *     or beyond 10<sup>300</sup>
   */
  public LinePlot withSeries(String label, double[] xs, double[] ys) {
    return withSeries(label, xs, ys, new double[ys.length]);
  }

  /** Adds a line with bars that reach {@code errors[i]} above and below each point. */
  public LinePlot withSeries(String label, double[] xs, double[] ys, double[] errors) {
    if (series.size() == Chart.COLOUR_COUNT) {
      throw new IllegalArgumentException(
          "A plot has colours for %d series, so \"%s\" needs another plot."
              .formatted(Chart.COLOUR_COUNT, label));
    }
    if (xs.length == 0 || ys.length != xs.length || errors.length != xs.length) {
      throw new IllegalArgumentException(
          "A series needs one or more points, but \"%s\" has %d xs, %d ys and %d errors."
              .formatted(label, xs.length, ys.length, errors.length));
    }
    Series added =
        new Series(
            new Chart.Pen(label, series.size(), 0),
            checkedCopy(label, "x", xs, -LARGEST),
            checkedCopy(label, "y", ys, -LARGEST),
            checkedCopy(label, "error", errors, 0));
    return new LinePlot(
        title, xLabel, yLabel, Stream.concat(series.stream(), Stream.of(added)).toList());
  }

  /**
   * Draws the plot on the caller's thread.
   *
   * @throws IllegalStateException if it has no series
   */
  public Picture draw() {
    if (series.isEmpty()) {
      throw new IllegalStateException("A plot needs a series. Add one with withSeries.");
    }
    Axis across = axis(xLabel, each -> DoubleStream.of(each.xs()));
    Axis up = axis(yLabel, Series::endsOfBars);
    Chart chart = new Chart(title, across, up, HEIGHT, series.stream().map(Series::pen).toList());
    series.forEach(each -> each.drawOn(chart));
    return new Picture(chart.canvas());
  }

  private Axis axis(String name, Function<Series, DoubleStream> values) {
    DoubleSummaryStatistics range = series.stream().flatMapToDouble(values).summaryStatistics();
    boolean whole = series.stream().flatMapToDouble(values).allMatch(v -> v == Math.rint(v));
    return Axis.covering(name, range.getMin(), range.getMax(), whole);
  }

  private static double[] checkedCopy(String label, String kind, double[] values, double least) {
    double[] copy = values.clone();
    for (int point = 0; point < copy.length; point++) {
      if (!(copy[point] >= least && copy[point] <= LARGEST)) {
        throw new IllegalArgumentException(
            "Each %s must lie between %s and %s, but point %d of \"%s\" has %s."
                .formatted(kind, least, LARGEST, point, label, copy[point]));
      }
    }
    return copy;
  }
}
