package io.kernelflux.dec.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.mesh.Simplex;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Words.Role;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A field's values as lines of numbers. */
public final class ValueText {
  private static final int CHUNK = 1 << 16;

  private static final int HEAD_BYTES = 1 << 15;
  private static final int LINE_BYTES = 256;

  /** What ends the values: a Markdown fence, or the last line of a series that pandas printed. */
  private static final Pattern FOOT = Pattern.compile("```|~~~|dtype: |Name: |Length: ");

  private final Input input;
  private final int width;
  private final double[] values;
  private final String rule;
  private long found;
  private long bracketed;
  private long bracketedLine;

  private ValueText(Input input, FieldType type, int carrier, double[] values) {
    this.input = input;
    this.values = values;
    width = type.components();
    rule =
        "a %s field has %s for each %s, and this mesh has %d"
            .formatted(
                type,
                width == 1 ? "a value" : width + " values",
                Simplex.name(carrier),
                values.length / width);
  }

  /**
   * Fills {@code values}, which belong to the simplices of dimension {@code carrier}, and returns
   * the notes on the text.
   */
  public static List<String> read(
      InputStream in, String name, FieldType type, int carrier, double[] values)
      throws IOException {
    Input input = new Input(Decoding.utf8(in), name);
    new ValueText(input, type, carrier, values).readAll();
    return input.notes();
  }

  private void readAll() throws IOException {
    input.hasWord();
    TableHead head = TableHead.of(firstLines(), width);
    for (int i = 0; i < head.lines(); i++) {
      input.skipLine();
    }
    input.define(Role.SEPARATOR, TableHead.SEPARATORS);
    input.hasWord();
    long firstLine = input.line();
    long firstIndex = 0;
    for (long row = 0; hasRow(); row++) {
      if (head.indexed()) {
        firstIndex = readIndex(row, firstIndex);
      }
      readRow(head.indexed());
    }
    if (found != values.length) {
      throw wrongCount(head, firstLine);
    }
    if (bracketed > 0 && bracketed < found) {
      throw input.errorAt(
          bracketedLine,
          "a number alone in round brackets may be negative, as accountants write it. Give it a"
              + " minus sign, or remove the brackets.");
    }
    if (width == 3 && !head.axes().equals("xyz")) {
      sortComponents(head.axes());
    }
    requireNoMoreValues();
    input.noteIfLastLineIsOpen();
  }

  private List<String> firstLines() throws IOException {
    String start = input.preview(HEAD_BYTES);
    // What runs to the end of the preview may go on beyond it.
    int end =
        start.length() < HEAD_BYTES
            ? start.length()
            : Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r')) + 1;
    return Stream.concat(start.substring(0, end).lines(), longLine(start.substring(end))).toList();
  }

  /** All the values may be on one line, of which a few whole ones are enough to judge it. */
  private static Stream<String> longLine(String start) {
    return start.length() <= LINE_BYTES
        ? Stream.empty()
        : Stream.of(start.substring(0, LINE_BYTES).replaceFirst("[-+.\\w]*$", ""));
  }

  private boolean hasRow() throws IOException {
    return input.hasWord()
        && (input.peek() <= '9' || !FOOT.matcher(input.preview(LINE_BYTES)).lookingAt());
  }

  /** Returns the first row's number. */
  private long readIndex(long row, long firstIndex) throws IOException {
    double index = input.real("a row's number");
    long first = row == 0 && index == 1 ? 1 : firstIndex;
    if (index != first + row) {
      throw input.error(
          "the first column numbers the rows, but has %s where %d should be. Sort the rows by it.",
          input.quotedWord(), first + row);
    }
    return first;
  }

  private void readRow(boolean indexed) throws IOException {
    long line = input.line();
    long before = found;
    DecimalCommas commas = before == 0 ? new DecimalCommas(input) : null;
    for (; input.hasWordOnLine(); found++) {
      double value = commas != null ? commas.next() : input.real("a value");
      if (input.isAloneInParentheses() && bracketed++ == 0) {
        bracketedLine = line;
      }
      if (found < values.length) {
        values[(int) found] = value;
      }
    }
    // A decimal comma splits a number in two, and must not pass for two numbers.
    if (found - before != width && (commas == null || indexed || hasRow())) {
      throw input.errorAt(
          line,
          "this line has %d numbers%s, but %s. Write one entry a line, and decimals with a point."
              .formatted(found - before, indexed ? " after its index" : "", rule));
    }
    if (commas != null) {
      commas.refuseIfAmbiguous(line);
    }
  }

  private void sortComponents(String axes) {
    double[] vector = new double[3];
    for (int first = 0; first < values.length; first += 3) {
      System.arraycopy(values, first, vector, 0, 3);
      for (int column = 0; column < 3; column++) {
        values[first + axes.charAt(column) - 'x'] = vector[column];
      }
    }
  }

  private FileFormatException wrongCount(TableHead head, long firstLine) {
    String hint = "";
    if (found == values.length + width) {
      hint = " If line %d is a header, put # before it.".formatted(firstLine);
    } else if (found < values.length && head.lines() > 0) {
      hint = " They start on line %d, the first that has only numbers.".formatted(firstLine);
    }
    String count =
        width == 1 || found % width != 0 ? found + " values" : found / width + " vectors";
    return input.errorAt(0, "there are %s, but %s.%s".formatted(count, rule, hint));
  }

  /** Prose may follow the values, but a second block of them might be the one that is meant. */
  private void requireNoMoreValues() throws IOException {
    for (; input.hasWord(); input.skipLine()) {
      if (TableHead.isData(input.preview(LINE_BYTES).lines().findFirst().orElse(""))) {
        throw input.error("more values follow the end of the first block. Keep one block.");
      }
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
