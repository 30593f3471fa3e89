package io.kernelflux.benchmarks.report;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.DoubleStream;

/** Curves on logarithmic axes. Those of one family share a colour, and differ in their dashes. */
public final class LogLogPlot implements Plot {
  private static final List<String> DASHES = List.of("none", "7 3", "2 3", "9 3 2 3", "12 6");
  private static final int LEFT = 72;
  private static final int RIGHT = 540;
  private static final int TOP = 48;
  private static final int BOTTOM = 488;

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
  public String svg() {
    TreeSet<Double> xs = new TreeSet<>();
    DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    for (Map<Double, Double> points : curves.values()) {
      xs.addAll(points.keySet());
      points.values().forEach(ys::accept);
    }
    Axis across = new Axis(xs.first() / MARGIN, xs.last() * MARGIN, true, LEFT, RIGHT);
    Axis up = Axis.decades(ys, BOTTOM, TOP);
    Svg svg = new Svg(title, BOTTOM + 48);
    for (double x : xs) {
      svg.box(across.place(x), TOP, 1, BOTTOM - TOP, Svg.GRID);
      svg.label(across.place(x), BOTTOM + 12, "middle", Numbers.whole(x));
    }
    for (double tick : up.ticks()) {
      svg.box(LEFT, up.place(tick), RIGHT - LEFT, 1, Svg.GRID);
      svg.label(LEFT - 6, up.place(tick), "end", Numbers.rounded(tick));
    }
    svg.label((LEFT + RIGHT) / 2.0, BOTTOM + 32, "middle", xLabel);
    drawCurves(svg, across, up);
    return svg.finish();
  }

  private void drawCurves(Svg svg, Axis across, Axis up) {
    List<String> families = curves.keySet().stream().map(LogLogPlot::familyOf).distinct().toList();
    Map<String, Integer> drawn = new HashMap<>();
    int legendY = TOP;
    for (Map.Entry<String, Map<Double, Double>> curve : curves.entrySet()) {
      String family = familyOf(curve.getKey());
      String colour = Svg.colour(families.indexOf(family));
      String dashes = DASHES.get((drawn.merge(family, 1, Integer::sum) - 1) % DASHES.size());
      DoubleStream.Builder points = DoubleStream.builder();
      curve
          .getValue()
          .forEach(
              (x, y) -> {
                svg.dot(across.place(x), up.place(y), colour);
                points.add(across.place(x)).add(up.place(y));
              });
      svg.line(colour, dashes, points.build().toArray());
      svg.line(colour, dashes, RIGHT + 16, legendY, RIGHT + 46, legendY);
      svg.label(RIGHT + 52, legendY, "start", curve.getKey());
      legendY += 20;
    }
  }

  private static String familyOf(String curve) {
    return curve.split(":", 2)[0];
  }
}
