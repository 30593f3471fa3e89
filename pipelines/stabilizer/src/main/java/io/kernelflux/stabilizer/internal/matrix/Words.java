package io.kernelflux.stabilizer.internal.matrix;

import static io.kernelflux.stabilizer.internal.text.Characters.endsLine;
import static io.kernelflux.stabilizer.internal.text.Characters.isBlank;

import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.internal.text.Cursor;
import io.kernelflux.stabilizer.internal.text.Place;
import java.io.IOException;
import java.util.regex.Pattern;

/** Splits a file of numbers into words. {@code %} and {@code #} start comments. */
final class Words {
  /** Longer than any number needs, and short enough to quote. */
  static final int LONGEST = 60;

  private static final Pattern INTEGER = Pattern.compile("\\+?\\d{1,18}");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

  private final Cursor cursor;
  private final String format;
  private Place place;

  /** Errors say that the text was taken for {@code format}. */
  Words(Cursor cursor, String format) {
    this.cursor = cursor;
    this.format = format;
    this.place = cursor.place();
  }

  /** Returns a decimal number's value, or NaN for any other word. */
  static double valueOf(String word) {
    return NUMBER.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
  }

  static boolean startsComment(int c) {
    return c == '%' || c == '#';
  }

  static String quote(String word) {
    return '"' + word.replaceAll("\\p{C}", "?") + '"';
  }

  /** Where the last word began. */
  Place place() {
    return place;
  }

  boolean hasNextOnLine() throws IOException {
    while (separates(cursor.peek())) {
      cursor.advance();
    }
    if (startsComment(cursor.peek())) {
      cursor.skipRestOfLine();
    }
    return !endsLine(cursor.peek());
  }

  boolean hasNext() throws IOException {
    while (!hasNextOnLine()) {
      if (cursor.peek() == Cursor.END) {
        return false;
      }
      cursor.advance();
    }
    return true;
  }

  /** Moves to the next word, on whatever line. */
  Words onAnyLine() throws IOException {
    hasNext();
    return this;
  }

  /** Takes the next word of this line. Errors call it {@code what}. */
  String next(String what) throws IOException {
    boolean present = hasNextOnLine();
    place = cursor.place();
    if (!present) {
      String ending = cursor.peek() == Cursor.END ? "file is cut short" : "line ends";
      throw error("expected " + what + ", but the " + ending + ".");
    }
    StringBuilder word = new StringBuilder();
    for (int c = cursor.peek(); !endsWord(c); c = cursor.peek()) {
      if (word.length() >= LONGEST) {
        throw expected(what, word + "...");
      }
      word.appendCodePoint(c);
      cursor.advance();
    }
    return word.toString();
  }

  long nextCount(String what) throws IOException {
    String word = next(what);
    if (!INTEGER.matcher(word).matches()) {
      throw expected(what, word);
    }
    return Long.parseLong(word);
  }

  int nextInt(String what, int least, int most) throws IOException {
    long value = nextCount(what);
    if (value < least || value > most) {
      throw expected(BitMatrix.format("%s from %d to %,d", what, least, most), "" + value);
    }
    return (int) value;
  }

  void requireEndOfLine() throws IOException {
    if (hasNextOnLine()) {
      throw expected("the end of the line", next("the end of the line"));
    }
  }

  FileFormatException expected(String what, String found) {
    return error("expected " + what + ", but found " + quote(found) + ".");
  }

  /** Reports a problem at the last word. */
  FileFormatException error(String problem) {
    return place.error(problem + " The file is read as " + format + ".");
  }

  private static boolean separates(int c) {
    return isBlank(c) || c == ',' || c == ';' || c == '\f' || c == '\uFEFF';
  }

  private static boolean endsWord(int c) {
    return separates(c) || endsLine(c) || startsComment(c);
  }
}
