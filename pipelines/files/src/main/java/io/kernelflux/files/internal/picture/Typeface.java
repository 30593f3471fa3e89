package io.kernelflux.files.internal.picture;

import static java.util.Objects.requireNonNull;

import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The outlines of the bundled font. FontBox reads it, because {@code java.awt.Font} fails on a
 * machine without system fonts, even for a font that it is handed.
 */
final class Typeface {
  private static final String FILE = "Roboto-Regular.ttf";

  private static @Nullable TrueTypeFont font;

  private Typeface() {}

  /**
   * A line of text, from the start of its baseline, with y down.
   *
   * @param size the height of a capital
   */
  static synchronized Path2D outline(String text, double size) {
    try {
      if (font == null) {
        try (InputStream in = requireNonNull(Typeface.class.getResourceAsStream(FILE), FILE)) {
          font = new TTFParser().parse(new RandomAccessReadBuffer(in));
        }
      }
      double scale = size / font.getOS2Windows().getCapHeight();
      AffineTransform pen = AffineTransform.getScaleInstance(scale, -scale);
      Path2D line = new Path2D.Double();
      for (int c : Normalizer.normalize(text, Normalizer.Form.NFC).codePoints().toArray()) {
        int glyph = font.getUnicodeCmapLookup().getGlyphId(Character.isWhitespace(c) ? ' ' : c);
        line.append(font.getGlyph().getGlyph(glyph).getPath().getPathIterator(pen), false);
        pen.translate(font.getAdvanceWidth(glyph), 0);
      }
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
