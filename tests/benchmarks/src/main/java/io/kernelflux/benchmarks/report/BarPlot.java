package io.kernelflux.benchmarks.report;

import static java.util.Objects.requireNonNull;

import io.kernelflux.files.internal.picture.Axis;
import io.kernelflux.files.internal.picture.Axis.Tick;
import io.kernelflux.files.internal.picture.Chart;
import io.kernelflux.files.internal.picture.Chart.Pen;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Ratios as horizontal bars that start at 1, gathered by subject and coloured by group. */
final class BarPlot implements Plot {
  private static final int PIXELS_PER_BAR = 17;

  private final String title;
  private final Map<String, Map<String, Double>> subjects = new LinkedHashMap<>();
  private final Map<String, Pen> groups = new LinkedHashMap<>();

  BarPlot(String title) {
    this.title = title;
  }

  void add(String subject, String group, double value) {
    if (value > 0 && Double.isFinite(value)) {
      subjects.computeIfAbsent(subject, unused -> new LinkedHashMap<>()).put(group, value);
      groups.putIfAbsent(group, new Pen(group, groups.size(), 0));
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
  public Chart draw() {
    // Places on the vertical axis count bars downwards, with one left free between subjects.
    List<Tick> names = new ArrayList<>();
    DoubleSummaryStatistics values = DoubleStream.of(1).summaryStatistics();
    int places = 0;
    for (var subject : subjects.entrySet()) {
      names.add(new Tick(places + (subject.getValue().size() + 1) / 2.0, subject.getKey()));
      places += subject.getValue().size() + 1;
      subject.getValue().values().forEach(values::accept);
    }
    Axis across = Axis.decades("", values.getMin(), values.getMax());
    Chart chart =
        new Chart(
            title,
            across,
            new Axis("", places, 0, false, names),
            places * PIXELS_PER_BAR,
            groups.values());
    int place = 1;
    for (Map<String, Double> bars : subjects.values()) {
      for (var bar : bars.entrySet()) {
        Pen pen = requireNonNull(groups.get(bar.getKey()));
        chart.bar(pen, place++, 1, bar.getValue(), Numbers.rounded(bar.getValue()));
      }
      place++;
    }
    return chart;
  }
}
