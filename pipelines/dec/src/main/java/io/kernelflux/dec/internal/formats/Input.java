package io.kernelflux.dec.internal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A file as lines of words, with stretches of raw bytes between them, since PLY and Gmsh mix the
 * two. {@code #} starts a comment, and a backslash at the end of a line joins it to the next.
 */
final class Input {
  private static final int MAX_WORD = 4096;
  private static final int MAX_QUOTED = 40;
  private static final int MAX_DIGITS = 18;
  private static final int END = -1;
  private static final Pattern NOT_FINITE = Pattern.compile("[-+]?(nan|inf).*");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d+,\\d+(e[-+]?\\d+)?");

  private final InputStream in;
  private final String name;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteBuffer view = ByteBuffer.wrap(buffer);
  private final boolean[] separates = new boolean[256];
  private final boolean[] endsWord = new boolean[256];

  private final List<String> notes = new ArrayList<>();
  private int position;
  private int limit;
  private int wordStart;
  private long bufferOffset;
  private long line = 1;
  private boolean exhausted;
  private boolean binary;

  /** Whether a word has been taken that no line end, comment or closing bracket has followed. */
  private boolean lineIsOpen;

  /** The offset just past the last opening parenthesis that counted as white space. */
  private long afterParenthesis = -1;

  private boolean followsParenthesis;

  Input(InputStream in, String name) {
    this.in = in;
    this.name = name;
    separateBy(" \t\f\u000B\u001A");
    "\r\n#".chars().forEach(c -> endsWord[c] = true);
  }

  /** Takes these characters, too, for white space. */
  void separateBy(String characters) {
    characters.chars().forEach(c -> separates[c] = true);
    characters.chars().forEach(c -> endsWord[c] = true);
  }

  /** Says that the file has raw bytes, so that places are offsets from now on, not lines. */
  void expectBinary(ByteOrder order) {
    binary = true;
    view.order(order);
  }

  /** Returns the current line, or 0 in a binary file. */
  long line() {
    return binary ? 0 : line;
  }

  /** Returns up to {@code count} of the next bytes, a character each, and stays where it is. */
  String preview(int count) throws IOException {
    has(count);
    return new String(buffer, position, Math.min(count, limit - position), ISO_8859_1);
  }

  /** Moves to the next word of this line, if it has one. */
  boolean hasWordOnLine() throws IOException {
    for (int next = peek(); next != END; next = peek()) {
      if (separates[next]) {
        lineIsOpen &= next != ']' && next != ')' && next != '"';
        position++;
        if (next == '(') {
          afterParenthesis = bufferOffset + position;
        }
      } else if (next == '\\' && has(2) && isLineEnd(buffer[position + 1])) {
        skipLine();
      } else {
        return !endsWord[next];
      }
    }
    return false;
  }

  /** Moves to the next word on any line, if there is one. */
  boolean hasWord() throws IOException {
    while (!hasWordOnLine()) {
      if (peek() == END) {
        return false;
      }
      skipLine();
    }
    return true;
  }

  /** Moves just past the end of this line, which is LF, CRLF or CR. */
  void skipLine() throws IOException {
    for (int next = peek(); next != END; next = peek()) {
      position++;
      lineIsOpen &= next != '#' && !isLineEnd(next);
      if (isLineEnd(next)) {
        if (next == '\r' && peek() == '\n') {
          position++;
        }
        line++;
        return;
      }
    }
  }

  /** Moves past the next place where a marker occurs, whatever its case, if there is one. */
  boolean skipPast(String marker) throws IOException {
    for (int next = peek(); next != END; next = peek()) {
      if (next == marker.charAt(0) && preview(marker.length()).equalsIgnoreCase(marker)) {
        position += marker.length();
        return true;
      } else if (isLineEnd(next)) {
        skipLine();
      } else {
        position++;
      }
    }
    return false;
  }

  /** Takes the next word of this line, which is {@code what} to the reader of an error. */
  void takeWord(String what) throws IOException {
    if (!hasWordOnLine()) {
      throw error(
          peek() == END
              ? "the file ends where %s should be. It may be cut short.".formatted(what)
              : "the line ends where %s should be.".formatted(what));
    }
    has(MAX_WORD + 1);
    lineIsOpen = true;
    followsParenthesis = afterParenthesis == bufferOffset + position;
    wordStart = position;
    int stop = Math.min(limit, position + MAX_WORD + 1);
    int end = position;
    while (end < stop && !endsWord[buffer[end] & 0xFF]) {
      end++;
    }
    boolean continued = end < limit && isLineEnd(buffer[end]) && buffer[end - 1] == '\\';
    position = continued ? end - 1 : end;
    if (position - wordStart > MAX_WORD) {
      throw error("expected %s, but found a word of over %d bytes.".formatted(what, MAX_WORD));
    }
  }

  /** Takes a word, and returns it in lower case. */
  String word(String what) throws IOException {
    takeWord(what);
    return lastWord();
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
    return followsParenthesis && peek() == ')';
  }

  /** Takes a finite number. */
  double real(String what) throws IOException {
    takeWord(what);
    double value = parseReal();
    if (Double.isFinite(value)) {
      return value;
    }
    if (Double.isInfinite(value) || NOT_FINITE.matcher(lastWord()).matches()) {
      throw error("%s must be a finite number, but is %s.".formatted(what, quotedWord()));
    }
    if (DECIMAL_COMMA.matcher(lastWord()).matches()) {
      throw error("%s has a comma. Write decimals with a point.".formatted(quotedWord()));
    }
    throw unexpected(what);
  }

  /** Takes a whole number. */
  long integer(String what) throws IOException {
    takeWord(what);
    return parseInteger(what, position);
  }

  /** Takes a word, and returns the whole number that comes before any {@code stop} in it. */
  long integerBefore(char stop, String what) throws IOException {
    takeWord(what);
    int end = wordStart;
    while (end < position && buffer[end] != stop) {
      end++;
    }
    return parseInteger(what, end);
  }

  /** Whether that many more bytes follow. It may move the buffer, and so forget the last word. */
  boolean has(int count) throws IOException {
    if (limit - position < count && !exhausted) {
      refill(count);
    }
    return limit - position >= count;
  }

  /** Takes a binary value, once {@link #has} has found its bytes. */
  double take(Scalar type) {
    position += type.bytes();
    return type.get(view, position - type.bytes());
  }

  /** Passes over bytes that {@link #has} has found. */
  void skip(int count) {
    position += count;
  }

  /** Keeps a remark on a line, or with 0 on the whole file, that does not stop the reading. */
  void note(long aboutLine, String remark) {
    notes.add(name + (aboutLine > 0 ? ":" + aboutLine : "") + ": " + remark);
  }

  /** At the end of a text that has no end mark, where a number cut short is still a number. */
  void noteIfLastLineIsOpen() {
    if (lineIsOpen && !binary) {
      note(line, "the last line has no line end, so it may be cut short.");
    }
  }

  List<String> notes() {
    return notes;
  }

  /** Blames the last word. */
  FileFormatException unexpected(String what) {
    return error("expected %s, but found %s.".formatted(what, quotedWord()));
  }

  /** Blames the current place. */
  FileFormatException error(String problem) {
    return binary
        ? errorAt(0, "near byte %d: %s".formatted(bufferOffset + position, problem))
        : errorAt(line, problem);
  }

  /** Blames a line, or with 0 the whole file. */
  FileFormatException errorAt(long blamedLine, String problem) {
    return new FileFormatException(name, blamedLine, 0, problem);
  }

  /** Returns the last word, shortened and made safe for a terminal. */
  String quotedWord() {
    int length = position - wordStart;
    String start = new String(buffer, wordStart, Math.min(length, MAX_QUOTED), UTF_8);
    return "'" + start.replaceAll("\\p{C}", "?") + (length > MAX_QUOTED ? "...'" : "'");
  }

  private String lastWord() {
    return new String(buffer, wordStart, position - wordStart, ISO_8859_1).toLowerCase(Locale.ROOT);
  }

  /** Returns NaN for what is no number. */
  private double parseReal() {
    byte last = buffer[position - 1];
    if (last > '9' || (last == '.' && position < limit && buffer[position] == '#')) {
      return Double.NaN; // Java would take 1f and 2d, and Microsoft's 1.#INF is not 1.
    }
    try {
      return JavaDoubleParser.parseDouble(buffer, wordStart, position - wordStart);
    } catch (NumberFormatException notJava) {
      try {
        return Double.parseDouble(lastWord().replace('d', 'e')); // Fortran's 1.5D+02.
      } catch (NumberFormatException notFortran) {
        return Double.NaN;
      }
    }
  }

  private long parseInteger(String what, int end) {
    boolean negative = buffer[wordStart] == '-';
    int start = negative || buffer[wordStart] == '+' ? wordStart + 1 : wordStart;
    long value = 0;
    for (int i = start; i < end; i++) {
      int digit = buffer[i] - '0';
      if (digit < 0 || digit > 9) {
        throw unexpected(what);
      }
      value = 10 * value + digit;
    }
    if (start >= end) {
      throw unexpected(what);
    }
    if (end - start > MAX_DIGITS) {
      throw error("%s is too large for %s.".formatted(quotedWord(), what));
    }
    return negative ? -value : value;
  }

  /** Returns the next byte, or a negative number at the end, and stays where it is. */
  int peek() throws IOException {
    return position < limit || has(1) ? buffer[position] & 0xFF : END;
  }

  private void refill(int count) throws IOException {
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    bufferOffset += position;
    limit -= position;
    position = 0;
    wordStart = 0;
    while (limit < count && !exhausted) {
      int read = in.read(buffer, limit, buffer.length - limit);
      exhausted = read < 0;
      limit += Math.max(read, 0);
    }
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }
}
