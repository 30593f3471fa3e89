package io.kernelflux.dec.internal.picture;

import static io.kernelflux.files.internal.picture.Style.INK;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Samples;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.files.internal.picture.Axis;
import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Canvas.Anchor;
import io.kernelflux.files.internal.picture.Style;
import org.jspecify.annotations.Nullable;

/** Lays out a picture: the title at the top, the scale on the right, and the mesh in the rest. */
public record Figure(int width, int height, String title) {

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
    for (Axis.Tick tick : Axis.ticksWithin(scale.low(), scale.high(), MOST_TICKS)) {
      double y = heightOf(tick.value(), scale);
      canvas.fill(left + BAR_WIDTH, Math.min((int) y, bottom - 1), 4, 1, INK);
      canvas.text(tick.label(), left + BAR_WIDTH + 8, y, Anchor.START, Style.TICK_SIZE, INK);
    }
  }
}
