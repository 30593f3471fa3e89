package io.kernelflux.files.internal.picture;

import java.util.DoubleSummaryStatistics;

/**
 * How much of each pixel a thick line covers. Segments take the greater of their coverages, so a
 * joint is no darker than the rest.
 */
final class Stroke {
  @FunctionalInterface
  interface Painter {
    void paint(int x, int y, double coverage);
  }

  /** The pixels from {@code start} up to {@code end} along one axis. */
  private record Extent(int start, int end) {
    Extent around(double a, double b, double reach) {
      int first = (int) Math.max(start, Math.min(end, Math.floor(Math.min(a, b) - reach)));
      return new Extent(
          first, (int) Math.max(first, Math.min(end, Math.ceil(Math.max(a, b) + reach))));
    }

    int length() {
      return end - start;
    }
  }

  private final double reach;
  private final Extent across;
  private final Extent down;
  private final float[] coverage;

  Stroke(double[] points, double thickness, int width, int height) {
    DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    for (int i = 0; i < points.length; i += 2) {
      xs.accept(points[i]);
      ys.accept(points[i + 1]);
    }
    reach = thickness / 2 + 0.5;
    across = new Extent(0, width).around(xs.getMin(), xs.getMax(), reach);
    down = new Extent(0, height).around(ys.getMin(), ys.getMax(), reach);
    coverage = new float[across.length() * down.length()];
    for (int i = 2; i < points.length; i += 2) {
      cover(points[i - 2], points[i - 1], points[i], points[i + 1]);
    }
  }

  void forEachPixel(Painter painter) {
    for (int i = 0; i < coverage.length; i++) {
      if (coverage[i] > 0) {
        painter.paint(
            across.start() + i % across.length(),
            down.start() + i / across.length(),
            Math.min(1, coverage[i]));
      }
    }
  }

  private void cover(double x0, double y0, double x1, double y1) {
    double dx = x1 - x0;
    double dy = y1 - y0;
    double squaredLength = Math.max(dx * dx + dy * dy, Double.MIN_NORMAL);
    Extent columns = across.around(x0, x1, reach);
    Extent rows = down.around(y0, y1, reach);
    for (int y = rows.start(); y < rows.end(); y++) {
      for (int x = columns.start(); x < columns.end(); x++) {
        double toX = x + 0.5 - x0;
        double toY = y + 0.5 - y0;
        double nearest = Math.max(0, Math.min(1, (toX * dx + toY * dy) / squaredLength));
        double offX = toX - nearest * dx;
        double offY = toY - nearest * dy;
        int i = (y - down.start()) * across.length() + x - across.start();
        coverage[i] = Math.max(coverage[i], (float) (reach - Math.sqrt(offX * offX + offY * offY)));
      }
    }
  }
}
