package io.kernelflux.stabilizer.internal.text;

import static io.kernelflux.stabilizer.internal.text.Characters.endsRow;
import static io.kernelflux.stabilizer.internal.text.Characters.isBlank;
import static io.kernelflux.stabilizer.internal.text.Characters.isDigit;
import static io.kernelflux.stabilizer.internal.text.Characters.isMinus;
import static io.kernelflux.stabilizer.internal.text.Characters.isSign;
import static io.kernelflux.stabilizer.internal.text.Characters.sparseLetter;

import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.io.IOException;

/**
 * The grammar of Pauli text.
 *
 * <pre>
 * text   = { separator | comment | opener | row }
 * row    = [ sign ] [ "i" ] { blank } ( dense | sparse )
 * dense  = letter { letter }
 * sparse = letter number { "*" letter number }
 * </pre>
 */
final class RowParser {
  /** How QuantumClifford's literals and Stim's printed values begin. */
  private static final String[] OPENERS = {"S\"", "P\"", "stim.PauliString("};

  private final Cursor cursor;
  private final Row row = new Row();
  private final RowStore store = new RowStore();
  private final WidthRule widths = new WidthRule();

  RowParser(Cursor cursor) {
    this.cursor = cursor;
  }

  PackedRows parseAll() throws IOException {
    for (int next = cursor.peek(); next != Cursor.END; next = cursor.peek()) {
      if (next == '#') {
        cursor.skipRestOfLine();
      } else if (endsRow(next)) {
        cursor.advance();
      } else if (!skipOpener()) {
        parseRow();
      }
    }
    if (store.isEmpty()) {
      throw errorHere(Problems.NO_ROWS);
    }
    return store.drain(cursor.place());
  }

  private void parseRow() throws IOException {
    Place start = cursor.place();
    int first = cursor.peek();
    if (isSign(first)) {
      cursor.advance();
    }
    boolean leadingI = cursor.skipIf("i");
    row.reset((isMinus(first) ? 2 : 0) + (leadingI ? 1 : 0));
    while (isBlank(cursor.peek())) {
      cursor.advance();
    }

    int next = cursor.peek();
    if (next == 'i' && !leadingI) {
      throw errorHere(Problems.BLANK_BEFORE_I);
    }
    if (endsRow(next) || isSign(next) || (leadingI && isDigit(next))) {
      throw start.error(Problems.danglingPhase(leadingI));
    }
    if (sparseLetter(next) >= 0 && isDigit(cursor.byteAt(1))) {
      parseSparse();
      widths.checkSparse(start, row.width());
    } else {
      parseDense();
      widths.checkDense(start, row.width(), leadingI);
    }
    store.add(row, start);
  }

  private void parseDense() throws IOException {
    while (parseUpTo64Letters() == 64 && row.width() <= SizeLimits.MAX_QUBITS) {
      cursor.lookAhead();
    }
    if (row.width() > SizeLimits.MAX_QUBITS) {
      throw errorHere(Problems.tooWide("this row"));
    }
    // A sign may follow at once, since QuantumClifford reads XX-ZZ as two rows.
    int next = cursor.peek();
    if (!endsRow(next) && !isSign(next)) {
      throw errorHere(Problems.unexpected(next));
    }
  }

  private int parseUpTo64Letters() {
    long x = 0;
    long z = 0;
    int letters = 0;
    for (; letters < 64; letters += 8) {
      long text = cursor.eightAt(letters);
      x |= EightLetters.xBits(text) << letters;
      z |= EightLetters.zBits(text) << letters;
      long nonLetters = EightLetters.nonLetters(text);
      if (nonLetters != 0) {
        letters += Long.numberOfTrailingZeros(nonLetters) / 8;
        break;
      }
    }
    if (letters > 0) {
      row.append(x, z, letters);
      cursor.skipAscii(letters);
    }
    return letters;
  }

  private void parseSparse() throws IOException {
    do {
      int letter = sparseLetter(cursor.peek());
      if (letter < 0) {
        throw expected("a letter");
      }
      cursor.advance();
      row.multiply(letter, parseQubit());
    } while (cursor.skipIf("*"));
    if (!endsRow(cursor.peek())) {
      throw expected("* or the end of the row");
    }
  }

  private int parseQubit() throws IOException {
    if (!isDigit(cursor.peek())) {
      throw expected("a qubit number");
    }
    Place start = cursor.place();
    long qubit = 0;
    // Reads on past the limit, as far as a long allows, so that the error can quote the number.
    while (isDigit(cursor.peek()) && qubit < Long.MAX_VALUE / 10) {
      qubit = 10 * qubit + (cursor.peek() - '0');
      cursor.advance();
    }
    if (qubit >= SizeLimits.MAX_QUBITS) {
      throw start.error(Problems.tooWide("qubit " + qubit + (isDigit(cursor.peek()) ? "..." : "")));
    }
    return (int) qubit;
  }

  private boolean skipOpener() throws IOException {
    for (String opener : OPENERS) {
      if (cursor.skipIf(opener)) {
        return true;
      }
    }
    return false;
  }

  private FileFormatException expected(String what) throws IOException {
    return errorHere(Problems.expectedInSparseRow(what, cursor.peek()));
  }

  private FileFormatException errorHere(String problem) {
    return cursor.place().error(problem);
  }
}
