package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.files.internal.Cursor;
import java.util.Locale;

/** The wording of errors in the text: what was found, the rule, and the way out. */
public final class Problems {
  static final String LEADING_I =
      "A lower-case i that begins a row is its phase, not a letter; write I or _ for the identity.";

  static final String EMPTY_CELL =
      "this letter's row or an earlier one has an empty cell. Write I or _ for each qubit that a"
          + " row leaves alone.";

  private static final String SPARSE_RULE =
      "A sparse row is terms joined by * without blanks, each one of I, X, Y and Z and a qubit"
          + " number, as in X0*Z12.";
  private static final String DENSE_RULE =
      "A row is an optional sign and then the letters I, X, Y, Z and _, as in -XZ_Y. Put # before"
          + " any other text.";

  private Problems() {}

  static String unexpected(int c) {
    if (c == 0 || c == 0xFFFD) {
      return "these bytes are not text. Save the file as UTF-8.";
    }
    if (Characters.isDigit(c) || c == '*') {
      return "unexpected " + quote(c) + ". " + SPARSE_RULE + " A dense row has letters only.";
    }
    String kind = Character.isLetter(c) ? "unknown letter " : "unexpected ";
    return kind + quote(c) + ". " + DENSE_RULE;
  }

  static String expectedInSparseRow(String expected, int found) {
    return "expected " + expected + ", but found " + quote(found) + ". " + SPARSE_RULE;
  }

  static String danglingPhase(boolean leadingI) {
    return leadingI
        ? "this phase has no letters after it. " + LEADING_I
        : "this sign has no letters after it. Put its row on the same line, or remove it.";
  }

  static String tooWide(String witness) {
    return String.format(
        Locale.ROOT,
        "%s is too large. A tableau has at most %,d qubits, numbered from 0.",
        witness,
        SizeLimits.MAX_QUBITS);
  }

  /** Adds the code of a character that may be invisible, or look like a Pauli letter. */
  public static String quote(int c) {
    if (Cursor.endsLine(c)) {
      return "the end of the line";
    }
    String code = String.format(Locale.ROOT, "U+%04X", c);
    if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
      return code;
    }
    return "'" + Character.toString(c) + (c < 0x80 ? "'" : "' (" + code + ")");
  }
}
