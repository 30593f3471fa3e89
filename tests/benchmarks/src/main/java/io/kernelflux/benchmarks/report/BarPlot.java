package io.kernelflux.benchmarks.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Horizontal bars, gathered by subject and coloured by group. */
final class BarPlot implements Plot {
  private static final int LEFT = 290;
  private static final int RIGHT = 620;
  private static final int TOP = 44;
  private static final int BAR = 13;
  private static final int GAP = 7;

  private final String title;
  private final boolean ratios;
  private final Map<String, Map<String, Double>> subjects = new LinkedHashMap<>();
  private final List<String> groups = new ArrayList<>();

  private BarPlot(String title, boolean ratios) {
    this.title = title;
    this.ratios = ratios;
  }

  /** Bars that start at 1, on a logarithmic axis. */
  static BarPlot ofRatios(String title) {
    return new BarPlot(title, true);
  }

  static BarPlot ofPercentages(String title) {
    return new BarPlot(title, false);
  }

  void add(String subject, String group, double value) {
    if (value > 0 && Double.isFinite(value)) {
      subjects.computeIfAbsent(subject, unused -> new LinkedHashMap<>()).put(group, value);
      if (!groups.contains(group)) {
        groups.add(group);
      }
    }
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public boolean isEmpty() {
    return subjects.isEmpty();
  }

  @Override
  public String svg() {
    DoubleSummaryStatistics values =
        subjects.values().stream()
            .flatMap(bars -> bars.values().stream())
            .mapToDouble(Double::doubleValue)
            .summaryStatistics();
    int bottom = TOP + (int) values.getCount() * BAR + (subjects.size() + 1) * GAP;
    double reference = ratios ? 1 : 100;
    values.accept(reference);
    Axis axis =
        ratios
            ? Axis.decades(values, LEFT, RIGHT)
            : new Axis(0, 100 * Math.ceil(values.getMax() / 100), false, LEFT, RIGHT);
    Svg svg = new Svg(title, Math.max(bottom, TOP + 18 * groups.size()) + 30);
    for (double tick : axis.ticks()) {
      svg.box(axis.place(tick), TOP, 1, bottom - TOP, Svg.GRID);
      svg.label(axis.place(tick), bottom + 12, "middle", Numbers.rounded(tick));
    }
    svg.box(axis.place(reference), TOP, 1, bottom - TOP, Svg.INK);
    drawBars(svg, axis);
    for (int i = 0; i < groups.size(); i++) {
      svg.box(RIGHT + 36, TOP + 18 * i, 12, 12, Svg.colour(i));
      svg.label(RIGHT + 54, TOP + 18 * i + 6, "start", groups.get(i));
    }
    return svg.finish();
  }

  private void drawBars(Svg svg, Axis axis) {
    double start = axis.place(ratios ? 1 : 0);
    int y = TOP;
    for (Map.Entry<String, Map<String, Double>> subject : subjects.entrySet()) {
      y += GAP;
      svg.label(LEFT - 10, y + BAR * subject.getValue().size() / 2.0, "end", subject.getKey());
      for (Map.Entry<String, Double> bar : subject.getValue().entrySet()) {
        double end = axis.place(bar.getValue());
        svg.box(
            Math.min(start, end),
            y,
            Math.abs(end - start),
            BAR - 2,
            Svg.colour(groups.indexOf(bar.getKey())));
        svg.label(
            Math.max(start, end) + 4, y + BAR / 2.0 - 1, "start", Numbers.rounded(bar.getValue()));
        y += BAR;
      }
    }
  }
}
