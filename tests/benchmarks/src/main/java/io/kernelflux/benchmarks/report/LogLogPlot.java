package io.kernelflux.benchmarks.report;

import static java.util.Objects.requireNonNull;

import io.kernelflux.files.internal.picture.Axis;
import io.kernelflux.files.internal.picture.Axis.Tick;
import io.kernelflux.files.internal.picture.Chart;
import io.kernelflux.files.internal.picture.Chart.Pen;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Curves on logarithmic axes. Those of one family share a colour, and differ in their dashes. */
public final class LogLogPlot implements Plot {
  private static final int HEIGHT = 560;

  /** Room beside the outermost points, as a factor. */
  private static final double MARGIN = 1.15;

  private final String title;
  private final String xLabel;
  private final Map<String, Map<Double, Double>> curves = new LinkedHashMap<>();

  public LogLogPlot(String title, String xLabel) {
    this.title = title;
    this.xLabel = xLabel;
  }

  /** A curve's family is its name up to a colon. */
  public void add(String curve, double x, double y) {
    if (y > 0) {
      curves.computeIfAbsent(curve, unused -> new TreeMap<>()).put(x, y);
    }
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public boolean isEmpty() {
    return curves.isEmpty();
  }

  @Override
  public Chart draw() {
    TreeSet<Double> xs = new TreeSet<>();
    DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    List<String> families = curves.keySet().stream().map(LogLogPlot::familyOf).distinct().toList();
    int[] members = new int[families.size()];
    List<Pen> pens = new ArrayList<>();
    curves.forEach(
        (name, points) -> {
          xs.addAll(points.keySet());
          points.values().forEach(ys::accept);
          int family = families.indexOf(familyOf(name));
          pens.add(new Pen(name, family, members[family]++));
        });
    List<Tick> ticks = xs.stream().map(x -> new Tick(x, Numbers.whole(x))).toList();
    Axis across = new Axis(xLabel, xs.first() / MARGIN, xs.last() * MARGIN, true, ticks);
    Chart chart =
        new Chart(title, across, Axis.decades("", ys.getMin(), ys.getMax()), HEIGHT, pens);
    for (Pen pen : pens) {
      Map<Double, Double> points = requireNonNull(curves.get(pen.label()));
      chart.line(pen, unboxed(points.keySet()), unboxed(points.values()));
    }
    return chart;
  }

  private static double[] unboxed(Collection<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).toArray();
  }

  private static String familyOf(String curve) {
    return curve.split(":", 2)[0];
  }
}
