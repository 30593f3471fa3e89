package io.kernelflux.dec.internal.picture;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Samples;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Style;
import java.util.Arrays;

/** Paints a surface, or the outside of a solid, with colours, light and arrows. */
final class SurfaceDrawing {
  /** From the upper left, near the eye. */
  private static final Vec LIGHT = new Vec(-0.3, -0.4, 1).unit();

  private static final double DARKEST = 0.6;

  /** Too many to tell apart, and few enough to compress well. */
  private static final int SHADES = 64;

  /** Larger pictures are sharp enough without smoothing, which takes four times the memory. */
  private static final int MAX_SMOOTHED_PIXELS = 2_100_000;

  private static final int ARROW_SPACING = 26;

  private final Canvas canvas;
  private final Camera camera;
  private final Samples samples;
  private final double[] scalars;
  private final ColourScale scale;
  private final Skin skin;
  private final int fineness;
  private final Raster raster;

  private int litFace = Raster.NO_FACE;
  private Vec cornerLights = LIGHT;

  SurfaceDrawing(
      Canvas canvas,
      Complex complex,
      Camera camera,
      double[] screen,
      Samples samples,
      ColourScale scale) {
    this.canvas = canvas;
    this.camera = camera;
    this.samples = samples;
    this.scalars = samples.scalars();
    this.scale = scale;
    skin = new Skin(complex);
    fineness = canvas.width() * canvas.height() <= MAX_SMOOTHED_PIXELS ? 2 : 1;
    raster = new Raster(skin, screen, canvas.width(), canvas.height(), fineness);
  }

  void paint() {
    for (int y = 0; y < canvas.height(); y++) {
      for (int x = 0; x < canvas.width(); x++) {
        int mean = colourAt(fineness * x, fineness * y);
        for (int i = 1; i < fineness * fineness; i++) {
          int colour = colourAt(fineness * x + i % fineness, fineness * y + i / fineness);
          mean = colour == mean ? mean : Canvas.blend(mean, colour, 1.0 / (i + 1));
        }
        canvas.set(x, y, mean);
      }
    }
    if (samples.components() == 3) {
      paintArrows();
    }
  }

  private int colourAt(int column, int row) {
    int face = raster.faceAt(column, row);
    if (face == Raster.NO_FACE) {
      return Canvas.WHITE;
    }
    if (face != litFace) {
      litFace = face;
      cornerLights = new Vec(light(face, 0), light(face, 1), light(face, 2));
    }
    Vec weights = raster.weights(face, column, row);
    int colour = scale.colourOf(interpolate(scalars, 1, 0, face, weights));
    return Canvas.blend(0, colour, Math.rint(SHADES * weights.dot(cornerLights)) / SHADES);
  }

  /** A face that looks at the eye has its full colour, and so matches the scale. */
  private double light(int face, int corner) {
    Vec normal = camera.turn(skin.shadingNormal(face, corner));
    double facing = Math.copySign(1, normal.z()) * normal.dot(LIGHT) / LIGHT.z();
    return DARKEST + (1 - DARKEST) * Math.max(0, Math.min(1, facing));
  }

  private double interpolate(double[] values, int width, int component, int face, Vec weights) {
    if (!samples.atVertices()) {
      return values[width * skin.cell(face) + component];
    }
    return weights.x() * values[width * skin.vertex(face, 0) + component]
        + weights.y() * values[width * skin.vertex(face, 1) + component]
        + weights.z() * values[width * skin.vertex(face, 2) + component];
  }

  private void paintArrows() {
    double longest = Arrays.stream(scalars).filter(Double::isFinite).max().orElse(0);
    for (int y = ARROW_SPACING / 2; y < canvas.height(); y += ARROW_SPACING) {
      for (int x = ARROW_SPACING / 2; x < canvas.width(); x += ARROW_SPACING) {
        int face = raster.faceAt(fineness * x, fineness * y);
        if (face != Raster.NO_FACE) {
          Vec weights = raster.weights(face, fineness * x, fineness * y);
          double[] vector = new double[3];
          Arrays.setAll(vector, axis -> interpolate(samples.values(), 3, axis, face, weights));
          Vec seen = camera.turn(Vec.at(vector, 0));
          paintArrow(x, y, new Vec(seen.x(), seen.y(), 0).times(0.45 * ARROW_SPACING / longest));
        }
      }
    }
  }

  private void paintArrow(int x, int y, Vec half) {
    if (!(half.length() >= 1 && half.length() <= ARROW_SPACING)) {
      return;
    }
    int green = canvas.get(x, y) >> 8 & 0xFF;
    int ink = green < 110 ? Canvas.WHITE : Style.INK;
    Vec tip = new Vec(x, y, 0).plus(half);
    Vec back = half.unit().times(-Math.min(5, half.length()));
    Vec side = new Vec(back.y(), -back.x(), 0).times(0.5);
    Vec left = tip.plus(back).plus(side);
    Vec right = tip.plus(back).minus(side);
    canvas.line(x - half.x(), y - half.y(), tip.x(), tip.y(), 1.2, ink);
    canvas.path(
        new double[] {left.x(), left.y(), tip.x(), tip.y(), right.x(), right.y()}, 1.2, ink);
  }
}
