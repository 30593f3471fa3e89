package io.kernelflux.files.internal.picture;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;

/**
 * Pixels to draw on, white at first. The origin is the top left corner, colours are {@code
 * 0xRRGGBB}, and what falls outside is cut off.
 */
public final class Canvas {
  public static final int WHITE = 0xFFFFFF;

  /** Which point of a text lies at the place given for it. */
  public enum Anchor {
    START,
    MIDDLE,
    END
  }

  private final int width;
  private final int height;
  private final int[] pixels;

  public Canvas(int width, int height) {
    this.width = width;
    this.height = height;
    this.pixels = new int[Math.multiplyExact(width, height)];
    Arrays.fill(pixels, WHITE);
  }

  /** Goes from {@code under} at opacity 0 to {@code over} at 1. */
  public static int blend(int under, int over, double opacity) {
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = (under >> shift) & 0xFF;
      int to = (over >> shift) & 0xFF;
      rgb |= (int) Math.round(from + opacity * (to - from)) << shift;
    }
    return rgb;
  }

  /** How long a text is whose capitals are {@code size} pixels high. */
  public static double lengthOf(String text, double size) {
    return size * StrokeFont.glyphs(text).stream().mapToDouble(StrokeFont.Glyph::advance).sum();
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  public int get(int x, int y) {
    return pixels[Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width)];
  }

  public void set(int x, int y, int rgb) {
    if (x >= 0 && x < width && y >= 0 && y < height) {
      pixels[y * width + x] = rgb;
    }
  }

  public void fill(int left, int top, int across, int down, int rgb) {
    for (int y = top; y < top + down; y++) {
      for (int x = left; x < left + across; x++) {
        set(x, y, rgb);
      }
    }
  }

  /** A smooth line with round ends, and so a disc if the ends coincide. */
  public void line(double x0, double y0, double x1, double y1, double thickness, int rgb) {
    path(new double[] {x0, y0, x1, y1}, thickness, rgb);
  }

  /** A smooth line through two or more points, given as x and y in turn. */
  public void path(double[] points, double thickness, int rgb) {
    new Stroke(points, thickness, width, height)
        .forEachPixel((x, y, coverage) -> set(x, y, blend(get(x, y), rgb, coverage)));
  }

  /** Writes a line whose capitals are {@code size} pixels high and centred on {@code y}. */
  public void text(String text, double x, double y, Anchor anchor, double size, int rgb) {
    double before =
        switch (anchor) {
          case START -> 0;
          case MIDDLE -> lengthOf(text, size) / 2;
          case END -> lengthOf(text, size);
        };
    write(text, x - before, Math.rint(y + size / 2) - 0.5, false, size, rgb);
  }

  /** Like {@link #text}, but reading upwards, with its middle at the point. */
  public void textUpwards(String text, double x, double y, double size, int rgb) {
    write(text, Math.rint(x + size / 2) - 0.5, y + lengthOf(text, size) / 2, true, size, rgb);
  }

  /** Flushes the stream and leaves it open. */
  public void writePng(OutputStream out) throws IOException {
    Png.write(width, pixels, out);
  }

  private void write(String text, double x, double y, boolean upwards, double size, int rgb) {
    double pen = 0;
    for (StrokeFont.Glyph glyph : StrokeFont.glyphs(text)) {
      for (double[] stroke : glyph.strokes()) {
        double[] points = new double[stroke.length];
        for (int i = 0; i < stroke.length; i += 2) {
          double along = size * (pen + stroke[i]);
          double up = size * stroke[i + 1];
          points[i] = upwards ? x - up : x + along;
          points[i + 1] = upwards ? y - along : y - up;
        }
        path(points, size * StrokeFont.THICKNESS, rgb);
      }
      pen += glyph.advance();
    }
  }
}
