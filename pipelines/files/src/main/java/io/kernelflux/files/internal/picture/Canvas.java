package io.kernelflux.files.internal.picture;

import static java.awt.BasicStroke.CAP_ROUND;
import static java.awt.BasicStroke.JOIN_ROUND;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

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

  static {
    // Otherwise Java2D connects to DISPLAY, and fails if that is stale, as after a lost login.
    System.getProperties().putIfAbsent("java.awt.headless", "true");
  }

  private final BufferedImage image;
  private final Graphics2D graphics;
  private final int[] pixels;

  public Canvas(int width, int height) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    Arrays.fill(pixels, WHITE);
    graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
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
    return Typeface.outline(text, size).getBounds2D().getMaxX();
  }

  public int width() {
    return image.getWidth();
  }

  public int height() {
    return image.getHeight();
  }

  public int get(int x, int y) {
    return image.getRGB(x, y) & WHITE;
  }

  public void set(int x, int y, int rgb) {
    if (x >= 0 && x < width() && y >= 0 && y < height()) {
      pixels[y * width() + x] = rgb;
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

  /**
   * A smooth line through points, given as x and y in turn.
   *
   * @param dashes the lengths of dashes and gaps in turn, or none for a solid line
   */
  public void path(double[] points, double thickness, int rgb, float... dashes) {
    Path2D path = new Path2D.Double();
    path.moveTo(points[0], points[1]);
    for (int i = 2; i < points.length; i += 2) {
      path.lineTo(points[i], points[i + 1]);
    }
    float[] pattern = dashes.length == 0 ? null : dashes;
    graphics.setStroke(new BasicStroke((float) thickness, CAP_ROUND, JOIN_ROUND, 1, pattern, 0));
    graphics.setColor(new Color(rgb));
    graphics.draw(path);
  }

  /** Writes a line whose capitals are {@code size} pixels high and centred on {@code y}. */
  public void text(String text, double x, double y, Anchor anchor, double size, int rgb) {
    Path2D outline = Typeface.outline(text, size);
    double before =
        switch (anchor) {
          case START -> 0;
          case MIDDLE -> outline.getBounds2D().getCenterX();
          case END -> outline.getBounds2D().getMaxX();
        };
    outline.transform(AffineTransform.getTranslateInstance(x - before, Math.rint(y + size / 2)));
    graphics.setColor(new Color(rgb));
    graphics.fill(outline);
  }

  /** Like {@link #text}, but reading upwards, with its middle at the point. */
  public void textUpwards(String text, double x, double y, double size, int rgb) {
    graphics.setTransform(AffineTransform.getQuadrantRotateInstance(-1));
    text(text, -y, x, Anchor.MIDDLE, size, rgb);
    graphics.setTransform(new AffineTransform());
  }

  /** Encodes in memory, since ImageIO would take a temporary file, and reword a stream's errors. */
  public byte[] toPng() throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(image, "png", out);
    }
    return png.toByteArray();
  }
}
