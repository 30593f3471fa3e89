package io.kernelflux.qec;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import io.kernelflux.files.internal.picture.Axis;
import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Chart;
import io.kernelflux.qec.internal.collect.FlatJson;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;

/**
 * Logical error rates against the noise, on logarithmic axes, with their confidence intervals.
 *
 * <p>A tally's noise is the {@code p} of its metadata. Tallies that agree in their other metadata,
 * but for {@code name}, form a curve. One without errors has only a bar, up to the highest rate
 * that it allows. One without shots or without noise has no place on these axes.
 */
public final class ThresholdPlot {
  private static final int HEIGHT = 480;

  private record Point(double noise, Tally tally) {}

  private final Map<String, List<Point>> curves = new LinkedHashMap<>();

  private ThresholdPlot() {}

  /**
   * Sorts tallies into curves.
   *
   * @throws IllegalArgumentException if a tally's metadata have no number {@code p}
   */
  public static ThresholdPlot of(List<Tally> tallies) {
    boolean namesDecoders = tallies.stream().map(Tally::decoder).distinct().count() > 1;
    ThresholdPlot plot = new ThresholdPlot();
    for (Tally tally : tallies) {
      Map<String, Object> fields = FlatJson.read(tally.metadata());
      if (!(fields.remove("p") instanceof Number noise)) {
        throw new IllegalArgumentException(
            "A threshold plot needs the noise as a number p, which "
                + tally.metadata()
                + " lacks.");
      }
      fields.remove("name");
      if (namesDecoders) {
        fields.put("decoder", tally.decoder());
      }
      if (noise.doubleValue() > 0 && tally.shots() > tally.discards()) {
        String label =
            fields.entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
        plot.curves
            .computeIfAbsent(label, unseen -> new ArrayList<>())
            .add(new Point(noise.doubleValue(), tally));
      }
    }
    plot.curves.values().forEach(curve -> curve.sort(Comparator.comparing(Point::noise)));
    return plot;
  }

  /** Writes a PNG file, which is replaced only when the new one is whole. */
  public Mono<Void> write(Path file) {
    return FileIo.write(file, ByteProgress.NONE, (png, meter) -> png.write(draw().toPng()));
  }

  /** Writes a PNG to a stream, flushes it and leaves it open. */
  public Mono<Void> write(OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, (png, meter) -> png.write(draw().toPng()));
  }

  private Canvas draw() {
    List<Point> points = curves.values().stream().flatMap(List::stream).toList();
    Axis across = noiseAxis(points);
    Axis up =
        Axis.decades(
            "logical errors per shot",
            points.stream().mapToDouble(point -> lowEnd(point.tally)).min().orElse(0.1),
            points.stream().mapToDouble(point -> point.tally.interval().high()).max().orElse(1));
    Map<Chart.Pen, List<Point>> pens = new LinkedHashMap<>();
    curves.forEach(
        (label, curve) ->
            pens.put(new Chart.Pen(label, pens.size(), pens.size() / Chart.COLOUR_COUNT), curve));
    Chart chart =
        new Chart("Logical error rate, with 95% intervals", across, up, HEIGHT, pens.keySet());
    pens.forEach((pen, curve) -> drawCurve(chart, pen, curve, up.low()));
    return chart.canvas();
  }

  private static void drawCurve(Chart chart, Chart.Pen pen, List<Point> curve, double floor) {
    for (Point point : curve) {
      Tally.Interval interval = point.tally.interval();
      chart.errorBar(pen, point.noise, Math.max(interval.low(), floor), interval.high());
    }
    List<Point> failing = curve.stream().filter(point -> point.tally.errors() > 0).toList();
    if (!failing.isEmpty()) {
      chart.line(
          pen,
          failing.stream().mapToDouble(Point::noise).toArray(),
          failing.stream().mapToDouble(point -> point.tally.rate()).toArray());
    }
  }

  private static double lowEnd(Tally tally) {
    return tally.errors() > 0 ? tally.interval().low() : tally.interval().high() / 2;
  }

  /** Noise seldom spans a decade, so the axis fits it closely and has ticks between the powers. */
  private static Axis noiseAxis(List<Point> points) {
    double low = points.stream().mapToDouble(Point::noise).min().orElse(0.001) / 1.15;
    double high = points.stream().mapToDouble(Point::noise).max().orElse(0.01) * 1.15;
    List<Axis.Tick> ticks =
        high < 10 * low
            ? Axis.ticksWithin(low, high, 8)
            : Axis.decades("", low, high).ticks().stream()
                .filter(tick -> tick.value() >= low && tick.value() <= high)
                .toList();
    return new Axis("physical error rate", low, high, true, ticks);
  }
}
