package io.kernelflux.stabilizer.internal.picture;

import static io.kernelflux.stabilizer.internal.picture.Style.GRID;
import static io.kernelflux.stabilizer.internal.picture.Style.INK;
import static io.kernelflux.stabilizer.internal.picture.Style.LABEL_SIZE;
import static io.kernelflux.stabilizer.internal.picture.Style.TICK_LENGTH;
import static io.kernelflux.stabilizer.internal.picture.Style.TICK_SIZE;
import static io.kernelflux.stabilizer.internal.picture.Style.TITLE_SIZE;

import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Canvas.Anchor;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Draws series on shared axes, with the legend beside them, where it hides nothing. */
public final class PlotDrawing {
  private static final int[] COLOURS = {
    Style.BLUE,
    Style.VERMILION,
    Style.GREEN,
    Style.PURPLE,
    Style.ORANGE,
    Style.SKY,
    0x000000,
    0x888888,
    0x332288,
    0x882255,
    0x999933,
    0x8C510A
  };

  public static final int MAX_SERIES = COLOURS.length;

  private static final int WIDTH = 760;
  private static final int HEIGHT = 480;
  private static final int TOP = 56;
  private static final int MARGIN = 44;
  private static final int BELOW = 68;
  private static final int LEGEND_LINE = 26;
  private static final int LEGEND_KEY = 36;
  private static final int WIDEST_LABEL = 600;
  private static final int MOST_MARKED_POINTS = 70;
  private static final double THICKNESS = 2;
  private static final double MARKER = 7;

  private final Axis across;
  private final Axis up;
  private final int left;
  private final Canvas canvas;

  private PlotDrawing(List<Series> all) {
    across = axis(() -> all.stream().flatMapToDouble(series -> DoubleStream.of(series.xs())));
    up = axis(() -> all.stream().flatMapToDouble(PlotDrawing::endsOfBars));
    left = MARGIN + 14 + widest(up.ticks().stream().map(Axis::label).toList(), TICK_SIZE);
    int labels = widest(all.stream().map(Series::label).toList(), LABEL_SIZE);
    int legend = labels == 0 ? 0 : LEGEND_KEY + labels;
    canvas = new Canvas(left + WIDTH + MARGIN + legend, TOP + HEIGHT + BELOW);
  }

  public static Canvas draw(String title, String xLabel, String yLabel, List<Series> all) {
    PlotDrawing plot = new PlotDrawing(all);
    plot.drawGrid();
    plot.drawCaptions(title, xLabel, yLabel);
    int entries = 0;
    for (int i = 0; i < all.size(); i++) {
      plot.drawSeries(all.get(i), COLOURS[i]);
      if (!all.get(i).label().isEmpty()) {
        plot.drawLegendEntry(entries++, all.get(i).label(), COLOURS[i]);
      }
    }
    return plot.canvas;
  }

  private void drawGrid() {
    for (BigDecimal tick : across.ticks()) {
      int x = (int) x(tick.doubleValue());
      canvas.fill(x, TOP, 1, HEIGHT, GRID);
      canvas.fill(x, TOP + HEIGHT, 1, TICK_LENGTH + 1, INK);
      canvas.text(Axis.label(tick), x, TOP + HEIGHT + 18, Anchor.MIDDLE, TICK_SIZE, INK);
    }
    for (BigDecimal tick : up.ticks()) {
      int y = (int) y(tick.doubleValue());
      canvas.fill(left, y, WIDTH, 1, GRID);
      canvas.fill(left - TICK_LENGTH, y, TICK_LENGTH, 1, INK);
      canvas.text(Axis.label(tick), left - 9, y, Anchor.END, TICK_SIZE, INK);
    }
    canvas.fill(left, TOP, 1, HEIGHT, INK);
    canvas.fill(left, TOP + HEIGHT, WIDTH + 1, 1, INK);
  }

  private void drawCaptions(String title, String xLabel, String yLabel) {
    double middle = left + WIDTH / 2.0;
    canvas.text(title, middle, TOP / 2.0, Anchor.MIDDLE, fit(title, TITLE_SIZE, WIDTH), INK);
    canvas.text(
        xLabel, middle, TOP + HEIGHT + 44, Anchor.MIDDLE, fit(xLabel, LABEL_SIZE, WIDTH), INK);
    canvas.textUpwards(
        yLabel, MARGIN / 2.0, TOP + HEIGHT / 2.0, fit(yLabel, LABEL_SIZE, HEIGHT), INK);
  }

  private void drawSeries(Series series, int colour) {
    int count = series.xs().length;
    double[] points = new double[2 * count];
    for (int i = 0; i < count; i++) {
      double x = x(series.xs()[i]);
      double y = y(series.ys()[i]);
      points[2 * i] = x;
      points[2 * i + 1] = y;
      if (series.errors()[i] > 0) {
        drawBar(x, y, y - y(series.ys()[i] + series.errors()[i]), colour);
      }
      if (count <= MOST_MARKED_POINTS) {
        canvas.line(x, y, x, y, MARKER, colour);
      }
    }
    canvas.path(points, THICKNESS, colour);
  }

  private void drawBar(double x, double y, double reach, int colour) {
    canvas.line(x, y - reach, x, y + reach, 1.2, colour);
    canvas.line(x - 4, y - reach, x + 4, y - reach, 1.2, colour);
    canvas.line(x - 4, y + reach, x + 4, y + reach, 1.2, colour);
  }

  private void drawLegendEntry(int entry, String label, int colour) {
    double x = left + WIDTH + MARGIN / 2.0;
    double y = TOP + (entry + 0.5) * LEGEND_LINE;
    canvas.line(x, y, x + LEGEND_KEY - 10, y, 2 * THICKNESS, colour);
    canvas.text(label, x + LEGEND_KEY, y, Anchor.START, fit(label, LABEL_SIZE, WIDEST_LABEL), INK);
  }

  /** Ticks fall on the middles of pixels, where lines are sharp. */
  private double x(double value) {
    return left + 0.5 + WIDTH * across.fraction(value);
  }

  private double y(double value) {
    return TOP + 0.5 + HEIGHT * (1 - up.fraction(value));
  }

  private static Axis axis(Supplier<DoubleStream> values) {
    DoubleSummaryStatistics range = values.get().summaryStatistics();
    boolean whole = values.get().allMatch(value -> value == Math.rint(value));
    return Axis.covering(range.getMin(), range.getMax(), 8, whole);
  }

  private static DoubleStream endsOfBars(Series series) {
    return IntStream.range(0, 2 * series.ys().length)
        .mapToDouble(
            end -> series.ys()[end / 2] + (end % 2 == 0 ? -1 : 1) * series.errors()[end / 2]);
  }

  private static int widest(List<String> texts, int size) {
    double length = texts.stream().mapToDouble(text -> Canvas.lengthOf(text, size)).max().orElse(0);
    return (int) Math.min(WIDEST_LABEL, Math.ceil(length));
  }

  /** Shrinks a text that is too long for its room. */
  private static double fit(String text, int size, int room) {
    return Math.min(size, room / Canvas.lengthOf(text, 1));
  }
}
