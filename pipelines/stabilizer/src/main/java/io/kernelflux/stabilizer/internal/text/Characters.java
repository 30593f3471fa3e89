package io.kernelflux.stabilizer.internal.text;

import static io.kernelflux.files.internal.Cursor.endsLine;
import static io.kernelflux.files.internal.Cursor.isBlank;

/** The classes of character that the text formats tell apart. */
public final class Characters {
  /** What surrounds rows in lists and CSV, with curly quotes and the mark of a joined-on file. */
  private static final String PUNCTUATION = ",;\"'`[](){}\f\u2018\u2019\u201C\u201D\uFEFF";

  private Characters() {}

  /** Returns a sparse term's letter as its x bit plus twice its z bit, or -1 if it is not one. */
  static int sparseLetter(int c) {
    return switch (c) {
      case 'I', 'i' -> 0;
      case 'X', 'x' -> 1;
      case 'Z', 'z' -> 2;
      case 'Y', 'y' -> 3;
      default -> -1;
    };
  }

  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Includes the minus sign and the en dash, which text copied from a paper has. */
  static boolean isMinus(int c) {
    return c == '-' || c == '\u2212' || c == '\u2013';
  }

  static boolean isSign(int c) {
    return c == '+' || isMinus(c);
  }

  /** Whether a row stops here: at a separator, a comment or the end of the text. */
  static boolean endsRow(int c) {
    return endsLine(c) || isBlank(c) || c == '#' || PUNCTUATION.indexOf(c) >= 0;
  }
}
