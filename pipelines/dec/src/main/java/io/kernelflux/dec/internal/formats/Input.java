package io.kernelflux.dec.internal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Source;
import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file as lines of words, with stretches of raw bytes between them, since PLY and Gmsh mix the
 * two. A backslash at the end of a line joins it to the next.
 */
final class Input extends Words {
  private static final int MAX_WORD = 4096;
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf).*");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("(?i)[-+]?\\d+,\\d+(e[-+]?\\d+)?");

  /** Where a blank may part thousands. Only a leading 0 tells them from a second number. */
  private static final Pattern THOUSANDS =
      Pattern.compile("([-+]?[1-9]\\d{0,2})\\h(0\\d\\d)(?!\\d)");

  private final String name;
  private final ByteBuffer raw;
  private final List<String> notes;
  private final long linesBefore;
  private boolean binary;

  /** The line that errors blame instead of the current place, or negative for none. */
  private long pinnedLine = -1;

  /** The line of the last word, or 0 once a comment or a closing bracket has followed it. */
  private long openLine;

  /** The offset just past the last opening parenthesis that counted as a separator. */
  private long afterParenthesis = -1;

  Input(InputStream in, String name) {
    this(in, name, new ArrayList<>(), 0);
  }

  private Input(InputStream in, String name, List<String> notes, long linesBefore) {
    super(new Cursor(in, Source.named(name)), MAX_WORD);
    this.notes = notes;
    this.linesBefore = linesBefore;
    this.name = name;
    raw = ByteBuffer.wrap(cursor.array());
    define(Role.SEPARATOR, "\u000B\u001A");
    define(Role.JOINER, "\\");
  }

  /** Returns another file of the same mesh, whose notes join this one's. */
  Input sibling(InputStream in, String itsName) {
    return new Input(in, itsName, notes, 0);
  }

  /** Returns a text that lies in this file, and begins on its current line. */
  Input embedded(InputStream text) {
    return new Input(text, name, notes, line() - 1);
  }

  /** Blames a line, or with 0 the whole file, from now on. It is for what was read earlier. */
  void pin(long line) {
    pinnedLine = line;
  }

  /** Returns the next bytes as they are, up to a limit. Taking them counts no lines. */
  InputStream bytes(long limit) {
    return new ChunkedInput() {
      private final long end = limit + Math.min(offset(), Long.MAX_VALUE - limit);

      @Override
      int fill(byte[] into, int start, int length) throws IOException {
        int count = (int) Math.min(Math.min(length, cursor.buffered(1)), end - offset());
        System.arraycopy(cursor.array(), cursor.index(), into, start, count);
        cursor.skip(count);
        return count;
      }
    };
  }

  /** How many bytes have been passed. */
  long offset() {
    return cursor.offset();
  }

  /** Says that the file has raw bytes, so that places are offsets from now on, not lines. */
  void expectBinary(ByteOrder order) {
    binary = true;
    raw.order(order);
  }

  /** Returns the current line, or 0 in a binary file. */
  long line() {
    return pinnedLine >= 0 ? pinnedLine : binary ? 0 : linesBefore + cursor.line();
  }

  /** Returns the next character, or a negative number at the end, and stays where it is. */
  int peek() throws IOException {
    return cursor.peek();
  }

  /** Returns up to {@code count} of the next bytes, a character each, and stays where it is. */
  String preview(int count) throws IOException {
    return cursor.ahead(count, ISO_8859_1);
  }

  @Override
  public void skipLine() throws IOException {
    while (!Cursor.endsLine(cursor.peek())) {
      openLine = cursor.peek() == '#' ? 0 : openLine;
      cursor.advance();
    }
    cursor.skipLine();
  }

  /** Moves past the next place where a marker occurs, whatever its case, if there is one. */
  boolean skipPast(String marker) throws IOException {
    for (; has(2); cursor.advance()) {
      if (cursor.byteAt(0) == marker.charAt(0)
          && preview(marker.length()).equalsIgnoreCase(marker)) {
        cursor.skip(marker.length());
        return true;
      }
    }
    return false;
  }

  @Override
  public void takeWord(String what) throws IOException {
    super.takeWord(what);
    openLine = cursor.line();
  }

  /** Takes a word, and returns it in lower case. */
  String keyword(String what) throws IOException {
    return word(what).toLowerCase(Locale.ROOT);
  }

  /** Takes what is left of this line, in which {@code #} is a letter, without blanks around it. */
  String restOfLine(String what) throws IOException {
    StringBuilder text = new StringBuilder();
    for (; !Cursor.endsLine(cursor.peek()); cursor.advance()) {
      if (text.appendCodePoint(cursor.peek()).length() > MAX_WORD) {
        throw error("expected %s, but found a line of over %d characters.", what, MAX_WORD);
      }
    }
    return text.toString().strip();
  }

  /** Takes the next word on any line, which must be this keyword. */
  void expect(String keyword) throws IOException {
    hasWord();
    if (!word(keyword).equalsIgnoreCase(keyword)) {
      throw unexpected(keyword);
    }
  }

  /** Whether the last word stands between parentheses that touch it. */
  boolean isAloneInParentheses() throws IOException {
    return afterParenthesis == cursor.offset() - length() && peek() == ')';
  }

  /** Takes a finite number. */
  double real(String what) throws IOException {
    takeWord(what);
    double value = parseReal();
    if (Double.isFinite(value)) {
      refuseThousands();
      return value;
    }
    if (Double.isInfinite(value) || NOT_FINITE.matcher(lastWord()).matches()) {
      throw error("%s must be a finite number, but is %s.", what, quotedWord());
    }
    if (DECIMAL_COMMA.matcher(lastWord()).matches()) {
      throw error("%s has a comma. Write decimals with a point.", quotedWord());
    }
    throw unexpected(what);
  }

  /** Takes a number, which may be nan or inf. */
  double anyReal(String what) throws IOException {
    takeWord(what);
    double value = parseReal();
    if (!Double.isNaN(value)) {
      return value;
    }
    Matcher special = NOT_FINITE.matcher(lastWord());
    if (!special.matches()) {
      throw unexpected(what);
    }
    double infinity =
        lastWord().startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    return special.group(1).equalsIgnoreCase("nan") ? Double.NaN : infinity;
  }

  /** Takes a word, and returns the whole number that comes before any {@code stop} in it. */
  long integerBefore(char stop, String what) throws IOException {
    takeWord(what);
    int bytes = 0;
    while (bytes < length() && cursor.byteAt(bytes - length()) != stop) {
      bytes++;
    }
    return parseInteger(what, bytes);
  }

  /** Whether that many more bytes follow. */
  boolean has(int count) throws IOException {
    return cursor.buffered(count) >= count;
  }

  /** Takes a binary value, once {@link #has} has found its bytes. */
  double take(Scalar type) {
    cursor.skip(type.bytes());
    return type.get(raw, cursor.index() - type.bytes());
  }

  /** Passes over bytes that {@link #has} has found. */
  void skip(int count) {
    cursor.skip(count);
  }

  /** Keeps a remark on a line, or with 0 on the whole file, that does not stop the reading. */
  void note(long aboutLine, String remark) {
    notes.add(name + (aboutLine > 0 ? ":" + aboutLine : "") + ": " + remark);
  }

  /** At the end of a text that has no end mark, where a number cut short is still a number. */
  void noteIfLastLineIsOpen() {
    if (openLine == cursor.line() && !binary) {
      note(openLine, "the last line has no line end, so it may be cut short.");
    }
  }

  List<String> notes() {
    return notes;
  }

  /** Blames the current line, or byte. */
  @Override
  public FileFormatException error(String problem) {
    boolean byOffset = binary && pinnedLine < 0;
    return errorAt(line(), byOffset ? "near byte " + cursor.offset() + ": " + problem : problem);
  }

  /** Blames a line, or with 0 the whole file. */
  FileFormatException errorAt(long blamedLine, String problem) {
    return new FileFormatException(name, blamedLine, 0, problem);
  }

  @Override
  protected void passed(int separator) {
    if (separator == '(') {
      afterParenthesis = cursor.offset();
    } else if (separator == ']' || separator == ')' || separator == '"') {
      openLine = 0;
    }
  }

  private void refuseThousands() throws IOException {
    boolean zeroPadded = cursor.byteAt(1) == '0' && Character.isDigit(cursor.byteAt(2));
    if (zeroPadded || cursor.byteAt(0) < 0) {
      Matcher number = THOUSANDS.matcher(lastWord() + cursor.ahead());
      if (number.lookingAt()) {
        throw error(
            "'%s %s' could be one number or two. Leave out the blank, or the leading zeros.",
            number.group(1), number.group(2));
      }
    }
  }

  /** Returns NaN for what is no number. */
  private double parseReal() {
    int last = cursor.byteAt(-1);
    if (last > '9' || (last == '.' && cursor.byteAt(0) == '#')) {
      return Double.NaN; // Java would take 1f and 2d, and Microsoft's 1.#INF is not 1.
    }
    try {
      return JavaDoubleParser.parseDouble(cursor.array(), cursor.index() - length(), length());
    } catch (NumberFormatException notJava) {
      try {
        return Double.parseDouble(lastWord().replaceAll("[dD]", "e")); // Fortran's 1.5D+02.
      } catch (NumberFormatException notFortran) {
        return Double.NaN;
      }
    }
  }
}
