package io.kernelflux.dec.internal.picture;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Samples;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Canvas.Anchor;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Lays out a picture: the title at the top, the scale on the right, and the mesh in the rest. */
public record Figure(int width, int height, String title) {
  static final int INK = 0x24292F;

  private static final int MARGIN = 20;
  private static final int TITLE_HEIGHT = 28;
  private static final int SCALE_WIDTH = 96;
  private static final int BAR_WIDTH = 14;
  private static final int MOST_TICKS = 10;
  private static final double CURVE_THICKNESS = 4;

  /** Chooses the camera and the scale where they are null. */
  public Canvas draw(
      Complex complex, Samples samples, @Nullable Camera view, @Nullable ColourScale range) {
    Canvas canvas = new Canvas(width, height);
    Camera camera = view != null ? view : Camera.suiting(complex.points());
    ColourScale scale = range != null ? range : ColourScale.suiting(samples.scalars());
    double[] screen = camera.turnAll(complex.points());
    boolean level = fit(screen);
    if (complex.dimension() == 1) {
      drawCurve(canvas, complex.vertices(1), screen, level, samples, scale);
    } else {
      new SurfaceDrawing(canvas, complex, camera, screen, samples, scale).paint();
    }
    drawScale(canvas, scale);
    canvas.text(title, (width - SCALE_WIDTH) / 2.0, MARGIN + 4, Anchor.MIDDLE, 13, INK);
    return canvas;
  }

  private int top() {
    return MARGIN + (title.isEmpty() ? 0 : TITLE_HEIGHT);
  }

  /** Moves and scales points into the mesh's place, and says whether they lie on one row. */
  private boolean fit(double[] points) {
    Bounds bounds = Bounds.of(points);
    double across = width - SCALE_WIDTH - 2 * MARGIN;
    double down = height - top() - MARGIN;
    double zoom = Math.min(across / bounds.size().x(), down / bounds.size().y());
    Vec middle = new Vec(MARGIN + across / 2, top() + down / 2, 0);
    for (int point = 0; 3 * point < points.length; point++) {
      Vec offset = Vec.at(points, point).minus(bounds.middle());
      offset.times(Double.isFinite(zoom) ? zoom : 0).plus(middle).store(points, point);
    }
    return bounds.size().y() * zoom < 1;
  }

  /** A level line becomes a graph, for which the scale is the axis. */
  private void drawCurve(
      Canvas canvas,
      int[] ends,
      double[] screen,
      boolean graph,
      Samples samples,
      ColourScale scale) {
    double[] scalars = samples.scalars();
    for (int edge = 0; 2 * edge < ends.length; edge++) {
      Vec[] points = new Vec[2];
      for (int end = 0; end < 2; end++) {
        int vertex = ends[2 * edge + end];
        double value = scalars[samples.atVertices() ? vertex : edge];
        double y =
            graph && Double.isFinite(value) ? heightOf(value, scale) : screen[3 * vertex + 1];
        points[end] = new Vec(screen[3 * vertex], y, value);
      }
      Vec along = points[1].minus(points[0]);
      int pieces = 1 + (int) (Math.hypot(along.x(), along.y()) / CURVE_THICKNESS);
      for (int piece = 0; piece < pieces; piece++) {
        Vec from = points[0].plus(along.times((double) piece / pieces));
        Vec to = points[0].plus(along.times((piece + 1.0) / pieces));
        int colour = Canvas.blend(scale.colourOf(from.z() / 2 + to.z() / 2), INK, 0.15);
        canvas.line(from.x(), from.y(), to.x(), to.y(), CURVE_THICKNESS, colour);
      }
    }
  }

  private double heightOf(double value, ColourScale scale) {
    return height - MARGIN - scale.fraction(value) * (height - MARGIN - top());
  }

  private void drawScale(Canvas canvas, ColourScale scale) {
    int left = width - SCALE_WIDTH;
    int bottom = height - MARGIN;
    for (int y = top(); y < bottom; y++) {
      canvas.fill(left, y, BAR_WIDTH, 1, scale.colourAt((bottom - y - 0.5) / (bottom - top())));
    }
    BigDecimal low = BigDecimal.valueOf(scale.low());
    BigDecimal high = BigDecimal.valueOf(scale.high());
    BigDecimal step = roundStep(high.subtract(low).divide(BigDecimal.valueOf(MOST_TICKS)));
    BigDecimal tick = low.divide(step, 0, RoundingMode.CEILING).multiply(step);
    for (; tick.compareTo(high) <= 0; tick = tick.add(step)) {
      double y = heightOf(tick.doubleValue(), scale);
      canvas.fill(left + BAR_WIDTH, Math.min((int) y, bottom - 1), 4, 1, INK);
      canvas.text(label(tick, step), left + BAR_WIDTH + 8, y, Anchor.START, 10, INK);
    }
  }

  /** Returns the next of 1, 2 and 5 times a power of ten. */
  private static BigDecimal roundStep(BigDecimal least) {
    BigDecimal rounded = least.round(new MathContext(1, RoundingMode.UP));
    int digit = rounded.unscaledValue().intValue();
    return BigDecimal.valueOf(digit <= 2 ? digit : digit <= 5 ? 5 : 10, rounded.scale());
  }

  private static String label(BigDecimal tick, BigDecimal step) {
    BigDecimal value = tick.stripTrailingZeros();
    if (value.signum() == 0 || Math.abs(step.scale()) <= 4) {
      return value.toPlainString();
    }
    int exponent = value.precision() - value.scale() - 1;
    return value.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + (exponent == 0 ? "" : "e" + exponent);
  }
}
