package io.kernelflux.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** A drawing with a title, on white, so that it reads on a dark page too. */
final class Svg {
  static final int WIDTH = 890;
  static final String GRID = "#ddd";
  static final String INK = "#222";

  /** Okabe and Ito's, which most colour-blind readers can tell apart. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#000", "#999",
          "#8c510a", "#54278f");

  private final StringBuilder text = new StringBuilder();

  Svg(String title, int height) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='12' fill='%s'>",
        WIDTH, height, INK);
    box(0, 0, WIDTH, height, "#fff");
    add("<text x='16' y='24' font-size='15' font-weight='bold'>%s</text>", escaped(title));
  }

  static String colour(int index) {
    return COLOURS.get(index % COLOURS.size());
  }

  /** The anchor is {@code start}, {@code middle} or {@code end}, and y is the text's middle. */
  void label(double x, double y, String anchor, String label) {
    add("<text x='%.0f' y='%.0f' text-anchor='%s'>%s</text>", x, y + 4, anchor, escaped(label));
  }

  void box(double x, double y, double width, double height, String colour) {
    add(
        "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>",
        x, y, width, height, colour);
  }

  void dot(double x, double y, String colour) {
    add("<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'/>", x, y, colour);
  }

  /** Through the points, each an x and a y. */
  void line(String colour, String dashes, double... points) {
    add(
        "<polyline points='%s' fill='none' stroke='%s' stroke-width='1.6' stroke-dasharray='%s'/>",
        DoubleStream.of(points)
            .mapToObj(each -> String.format(Locale.ROOT, "%.1f", each))
            .collect(joining(" ")),
        colour,
        dashes);
  }

  String finish() {
    return text + "</svg>\n";
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... args) {
    text.append(String.format(Locale.ROOT, format, args)).append('\n');
  }

  private static String escaped(String label) {
    return label.replace("&", "&amp;").replace("<", "&lt;");
  }
}
