package io.kernelflux.dec.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.internal.io.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A field's values as lines of numbers. */
public final class ValueText {
  private static final int CHUNK = 1 << 16;

  private ValueText() {}

  /** Fills {@code values}, which belong to the simplices of dimension {@code carrier}. */
  public static void read(InputStream in, String name, FieldType type, int carrier, double[] values)
      throws IOException {
    Input input = new Input(Decoding.utf8(in), name);
    input.separateBy(",;[]()\"");
    int width = type.components();
    String rule =
        "a %s field has %s for each %s, and this mesh has %d"
            .formatted(
                type,
                width == 1 ? "a value" : width + " values",
                Complex.simplexName(carrier),
                values.length / width);
    long found = 0;
    DecimalCommas firstLine = new DecimalCommas(input);
    while (input.hasWord()) {
      long line = input.line();
      long before = found;
      for (; input.hasWordOnLine(); found++) {
        double value = before == 0 ? firstLine.next() : input.real("a value");
        if (found < values.length) {
          values[(int) found] = value;
        }
      }
      // A decimal comma splits a number in two, and must not pass for two numbers.
      if (found - before != width && (before > 0 || input.hasWord())) {
        throw input.errorAt(
            line,
            "this line has %d numbers, but %s. Write one entry a line, and decimals with a point."
                .formatted(found - before, rule));
      }
      if (found - before != width) {
        firstLine.refuseIfAmbiguous(line);
      }
    }
    if (found != values.length) {
      throw input.errorAt(
          0,
          "there are %s, but %s."
              .formatted(
                  width == 1 || found % width != 0 ? found + " values" : found / width + " vectors",
                  rule));
    }
  }

  /** Writes {@code width} values a line. */
  public static void write(double[] values, int width, OutputStream out, ByteProgress meter)
      throws IOException {
    StringBuilder text = new StringBuilder();
    long written = 0;
    for (int i = 0; i < values.length; i++) {
      text.append(values[i]).append((i + 1) % width == 0 ? '\n' : ' ');
      if (text.length() >= CHUNK || i == values.length - 1) {
        out.write(text.toString().getBytes(US_ASCII));
        written += text.length();
        text.setLength(0);
        meter.update(written, -1);
      }
    }
  }
}
