package io.kernelflux.files.internal.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The glyphs of {@code font.txt}. Lengths are in heights of a capital, and y points up. */
final class StrokeFont {
  static final double THICKNESS = 0.115;

  /**
   * A character's shape.
   *
   * @param strokes each as x and y in turn, from the start of the baseline
   */
  record Glyph(double advance, List<double[]> strokes) {}

  private static final double UNITS_PER_CAPITAL = 10;
  private static final double BEARING_UNITS = 1.2;
  private static final int ARC_SEGMENTS = 24;
  private static final Map<Integer, Glyph> GLYPHS = load();
  private static final Glyph SPACE = new Glyph(0.45, List.of());
  private static final Glyph MISSING = glyph("5 0,0 5,0 5,10 0,10 0,0");

  private StrokeFont() {}

  /** Accents are left off, and any other character that the font lacks is a box. */
  static List<Glyph> glyphs(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD)
        .codePoints()
        .filter(c -> Character.getType(c) != Character.NON_SPACING_MARK)
        .map(c -> c == '\u2212' || c == '\u2013' ? '-' : c)
        .mapToObj(c -> Character.isWhitespace(c) ? SPACE : GLYPHS.getOrDefault(c, MISSING))
        .toList();
  }

  private static Map<Integer, Glyph> load() {
    try (InputStream font = requireNonNull(StrokeFont.class.getResourceAsStream("font.txt"))) {
      return new String(font.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("//"))
          .collect(
              toUnmodifiableMap(line -> line.codePointAt(0), line -> glyph(line.substring(2))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Glyph glyph(String definition) {
    String[] parts = definition.split(" ", 2);
    double advance = (Double.parseDouble(parts[0]) + 2 * BEARING_UNITS) / UNITS_PER_CAPITAL;
    return new Glyph(advance, Arrays.stream(parts[1].split("; ")).map(StrokeFont::stroke).toList());
  }

  private static double[] stroke(String pieces) {
    return Arrays.stream(pieces.split(" "))
        .map(piece -> Arrays.stream(piece.split(",")).mapToDouble(Double::parseDouble).toArray())
        .flatMapToDouble(
            numbers -> numbers.length == 2 ? point(numbers[0], numbers[1]) : arc(numbers))
        .toArray();
  }

  private static DoubleStream arc(double[] arc) {
    return IntStream.rangeClosed(0, ARC_SEGMENTS)
        .mapToDouble(step -> Math.toRadians(arc[4] + (arc[5] - arc[4]) * step / ARC_SEGMENTS))
        .flatMap(
            angle -> point(arc[0] + arc[2] * Math.cos(angle), arc[1] + arc[3] * Math.sin(angle)));
  }

  private static DoubleStream point(double x, double y) {
    return DoubleStream.of((x + BEARING_UNITS) / UNITS_PER_CAPITAL, y / UNITS_PER_CAPITAL);
  }
}
