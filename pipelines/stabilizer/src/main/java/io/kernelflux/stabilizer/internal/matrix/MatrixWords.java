package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.util.regex.Pattern;

/** The words of a matrix's file, where {@code %} starts a comment too. */
final class MatrixWords extends Words {
  /** Longer than any number needs, and short enough to quote. */
  static final int LONGEST = 60;

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

  private final String format;

  /** Errors say that the text was taken for {@code format}. */
  MatrixWords(Cursor cursor, String format) {
    super(cursor, LONGEST);
    this.format = format;
    define(Role.SEPARATOR, ",;");
    define(Role.ENDING, "%");
  }

  /** Returns a decimal number's value, or NaN for any other word. */
  static double valueOf(String word) {
    return NUMBER.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
  }

  static boolean startsComment(int c) {
    return c == '%' || c == '#';
  }

  /** Moves to the next word, on whatever line. */
  MatrixWords onAnyLine() throws IOException {
    hasWord();
    return this;
  }

  long count(String what) throws IOException {
    long value = integer(what);
    if (value < 0) {
      throw unexpected(what);
    }
    return value;
  }

  int integer(String what, int least, int most) throws IOException {
    long value = integer(what);
    if (value < least || value > most) {
      throw unexpected(BitMatrix.format("%s from %d to %,d", what, least, most));
    }
    return (int) value;
  }

  void requireEndOfLine() throws IOException {
    if (hasWordOnLine()) {
      takeWord("the end of the line");
      throw unexpected("the end of the line");
    }
  }

  @Override
  public FileFormatException error(String problem) {
    return super.error(problem + " The file is read as " + format + ".");
  }
}
