package io.kernelflux.files.internal.picture;

import static io.kernelflux.files.internal.picture.Style.GRID;
import static io.kernelflux.files.internal.picture.Style.INK;
import static io.kernelflux.files.internal.picture.Style.LABEL_SIZE;
import static io.kernelflux.files.internal.picture.Style.TICK_LENGTH;
import static io.kernelflux.files.internal.picture.Style.TICK_SIZE;
import static io.kernelflux.files.internal.picture.Style.TITLE_SIZE;

import io.kernelflux.files.internal.picture.Axis.Tick;
import io.kernelflux.files.internal.picture.Canvas.Anchor;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Lines or bars on two axes, with the legend beside them, where it hides nothing. */
public final class Chart {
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
  private static final float[][] DASHES = {{}, {8, 5}, {1, 4}, {10, 5, 1, 5}, {16, 8}};

  public static final int COLOUR_COUNT = COLOURS.length;

  private static final int WIDTH = 760;
  private static final int TOP = 56;
  private static final int MARGIN = 44;
  private static final int BELOW = 68;
  private static final int LEGEND_LINE = 26;
  private static final int LEGEND_KEY = 44;
  private static final int WIDEST_LABEL = 600;
  private static final int MOST_MARKED_POINTS = 70;
  private static final double THICKNESS = 2;
  private static final double MARKER = 7;

  /**
   * How a series is drawn: by the numbers of a colour and of a pattern of dashes, where 0 is solid.
   *
   * @param label empty to leave it out of the legend
   */
  public record Pen(String label, int colour, int dashes) {
    int rgb() {
      return COLOURS[colour % COLOURS.length];
    }
  }

  private final Axis across;
  private final Axis up;
  private final int left;
  private final int height;
  private final Canvas canvas;

  /** Draws all but the data, which get a frame of this height. */
  public Chart(String title, Axis across, Axis up, int height, Collection<Pen> pens) {
    this.across = across;
    this.up = up;
    this.height = height;
    List<Pen> legend = pens.stream().filter(pen -> !pen.label().isEmpty()).toList();
    left = MARGIN + 14 + widest(up.ticks().stream().map(Tick::label), TICK_SIZE);
    int right =
        legend.isEmpty() ? 0 : LEGEND_KEY + widest(legend.stream().map(Pen::label), LABEL_SIZE);
    canvas =
        new Canvas(
            left + WIDTH + MARGIN + right,
            TOP + Math.max(height + BELOW, legend.size() * LEGEND_LINE));
    drawGrid();
    drawCaptions(title);
    drawLegend(legend);
  }

  public Canvas canvas() {
    return canvas;
  }

  /** Joins points, and marks them if they are few. */
  public void line(Pen pen, double[] xs, double[] ys) {
    double[] points = new double[2 * xs.length];
    Arrays.setAll(points, i -> i % 2 == 0 ? x(xs[i / 2]) : y(ys[i / 2]));
    stroke(pen, points);
    for (int i = 0; i < points.length && xs.length <= MOST_MARKED_POINTS; i += 2) {
      canvas.line(points[i], points[i + 1], points[i], points[i + 1], MARKER, pen.rgb());
    }
  }

  public void errorBar(Pen pen, double at, double low, double high) {
    double x = x(at);
    canvas.line(x, y(low), x, y(high), 1.2, pen.rgb());
    canvas.line(x - 4, y(low), x + 4, y(low), 1.2, pen.rgb());
    canvas.line(x - 4, y(high), x + 4, y(high), 1.2, pen.rgb());
  }

  /** A horizontal bar, with a label after its right end. */
  public void bar(Pen pen, double at, double from, double to, String label) {
    int start = (int) x(Math.min(from, to));
    int end = (int) x(Math.max(from, to));
    canvas.fill(start, (int) y(at) - 7, end - start + 1, 14, pen.rgb());
    canvas.text(label, end + 5, y(at), Anchor.START, TICK_SIZE, INK);
  }

  private void stroke(Pen pen, double... points) {
    canvas.path(points, THICKNESS, pen.rgb(), DASHES[pen.dashes() % DASHES.length]);
  }

  private void drawGrid() {
    for (Tick tick : across.ticks()) {
      int x = (int) x(tick.value());
      canvas.fill(x, TOP, 1, height, GRID);
      canvas.fill(x, TOP + height, 1, TICK_LENGTH + 1, INK);
      canvas.text(tick.label(), x, TOP + height + 18, Anchor.MIDDLE, TICK_SIZE, INK);
    }
    for (Tick tick : up.ticks()) {
      int y = (int) y(tick.value());
      canvas.fill(left, y, WIDTH, 1, GRID);
      canvas.fill(left - TICK_LENGTH, y, TICK_LENGTH, 1, INK);
      canvas.text(tick.label(), left - 9, y, Anchor.END, TICK_SIZE, INK);
    }
    canvas.fill(left, TOP, 1, height, INK);
    canvas.fill(left, TOP + height, WIDTH + 1, 1, INK);
  }

  private void drawCaptions(String title) {
    double middle = left + WIDTH / 2.0;
    canvas.text(title, middle, TOP / 2.0, Anchor.MIDDLE, fit(title, TITLE_SIZE, WIDTH), INK);
    canvas.text(
        across.name(),
        middle,
        TOP + height + 44,
        Anchor.MIDDLE,
        fit(across.name(), LABEL_SIZE, WIDTH),
        INK);
    canvas.textUpwards(
        up.name(), MARGIN / 2.0, TOP + height / 2.0, fit(up.name(), LABEL_SIZE, height), INK);
  }

  private void drawLegend(List<Pen> pens) {
    double x = left + WIDTH + MARGIN / 2.0;
    double y = TOP + LEGEND_LINE / 2.0;
    for (Pen pen : pens) {
      stroke(pen, x, y, x + LEGEND_KEY - 10, y);
      canvas.text(
          pen.label(),
          x + LEGEND_KEY,
          y,
          Anchor.START,
          fit(pen.label(), LABEL_SIZE, WIDEST_LABEL),
          INK);
      y += LEGEND_LINE;
    }
  }

  /** Ticks fall on the middles of pixels, where lines are sharp. */
  private double x(double value) {
    return left + 0.5 + WIDTH * across.fraction(value);
  }

  private double y(double value) {
    return TOP + 0.5 + height * (1 - up.fraction(value));
  }

  private static int widest(Stream<String> texts, int size) {
    double length = texts.mapToDouble(text -> Canvas.lengthOf(text, size)).max().orElse(0);
    return (int) Math.min(WIDEST_LABEL, Math.ceil(length));
  }

  /** Shrinks a text that is too long for its room. */
  private static double fit(String text, int size, int room) {
    return Math.min(size, room / Math.max(1, Canvas.lengthOf(text, 1)));
  }
}
