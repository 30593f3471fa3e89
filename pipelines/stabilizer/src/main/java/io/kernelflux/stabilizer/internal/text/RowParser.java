package io.kernelflux.stabilizer.internal.text;

import static io.kernelflux.files.internal.Cursor.isBlank;
import static io.kernelflux.stabilizer.internal.text.Characters.endsRow;
import static io.kernelflux.stabilizer.internal.text.Characters.isDigit;
import static io.kernelflux.stabilizer.internal.text.Characters.isMinus;
import static io.kernelflux.stabilizer.internal.text.Characters.isSign;
import static io.kernelflux.stabilizer.internal.text.Characters.sparseLetter;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.text.Readings.Spelling;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * The grammar of Pauli text.
 *
 * <pre>
 * text   = { separator | comment | opener | row }
 * row    = [ sign ] [ "i" ] { blank } ( dense | sparse )
 * dense  = letter { letter } | letter { separator letter }
 * sparse = letter number { "*" letter number }
 * </pre>
 */
public final class RowParser {
  /** How a literal of QuantumClifford begins. By its rules, every word of it is a row. */
  private static final String LITERAL = "S\"";

  /** How its single rows and Stim's printed values begin. */
  private static final String[] OPENERS = {"P\"", "stim.PauliString("};

  /** A Markdown fence with the name of a language, which is no row. */
  private static final Pattern NAMED_FENCE = Pattern.compile("```[ixyz]*+[a-z]++\\h*+\\R");

  /** A first line that names the columns x and z, over rows that are spelled in another way. */
  private static final Pattern HEADER =
      Pattern.compile("[xz](\"?[\\h,;]++\"?[xyz]){1,2}[\"\\h,;]*+\\R[^#]*?([IXYZ]|[ixyz]{2})");

  private final Cursor cursor;
  private final Row row = new Row();
  private final RowStore store = new RowStore();
  private final WidthRule widths = new WidthRule();
  private final Readings readings = new Readings();
  private final Gap gap = new Gap();
  private boolean inLiteral;

  /** The empty cells before the first row that begins with a single letter, or -1. */
  private int indent = -1;

  private RowParser(Cursor cursor) {
    this.cursor = cursor;
  }

  /** Reads to the end of the text. */
  public static PackedRows read(Cursor text) throws IOException {
    return new RowParser(text).parseAll();
  }

  private PackedRows parseAll() throws IOException {
    skipGap();
    if (Character.isLowerCase(cursor.peek()) && HEADER.matcher(cursor.ahead()).lookingAt()) {
      throw errorHere(
          "this line could be a header or a row. Put # before it, or spell it like the other rows.");
    }
    while (cursor.peek() != Cursor.END) {
      parseRow();
    }
    if (store.isEmpty()) {
      throw errorHere("there are no rows. A tableau needs at least one, such as +XZ_Y or X0*Z1.");
    }
    readings.requireOnlyOne();
    return store.drain(cursor.place());
  }

  /** Moves to the next word. */
  private void skipGap() throws IOException {
    for (int next = cursor.peek(); next != Cursor.END; next = cursor.peek()) {
      if (next == '#' || (next == '`' && NAMED_FENCE.matcher(cursor.ahead()).lookingAt())) {
        cursor.skipRestOfLine();
      } else if (endsRow(next)) {
        gap.add(next);
        cursor.advance();
      } else if (!skipOpener()) {
        return;
      }
    }
  }

  /** Also moves past the gap after the row. */
  private void parseRow() throws IOException {
    Place start = cursor.place();
    boolean signed = isSign(cursor.peek());
    boolean leadingI = parsePhase(start);
    boolean sparse = sparseLetter(cursor.peek()) >= 0 && isDigit(cursor.byteAt(1));
    Spelling spelling = Spelling.DENSE;
    if (sparse) {
      spelling = parseSparse();
    } else {
      parseDense();
    }
    boolean singleLetter = !sparse && row.width() == 1 && !inLiteral;
    if (singleLetter) {
      requireIndent(start);
    }
    if (!inLiteral) {
      readings.add(singleLetter ? Spelling.LETTERS_APART : spelling, signed, gap, start);
    }
    gap.clear();
    skipGap();
    if (singleLetter && parseLettersApart()) {
      addEachLetter(start);
      return;
    }
    if (sparse) {
      widths.checkSparse(start, row.width());
    } else {
      widths.checkDense(start, row.width(), leadingI);
    }
    store.add(row, start);
  }

  /** Starts the row, and returns whether an {@code i} was part of its phase. */
  private boolean parsePhase(Place start) throws IOException {
    int first = cursor.peek();
    if (isSign(first)) {
      cursor.advance();
      if ((cursor.peek() == ',' || cursor.peek() == ';') && isSingleLetterAt(1)) {
        cursor.advance(); // The sign has a cell of its own.
      }
    }
    boolean leadingI = cursor.skipIf("i");
    row.reset((isMinus(first) ? 2 : 0) + (leadingI ? 1 : 0));
    while (isBlank(cursor.peek())) {
      cursor.advance();
    }
    int next = cursor.peek();
    if (next == 'i' && !leadingI) {
      throw errorHere(
          "a blank comes between the sign and i. Write +i or -i for the phase, or I or _ for the"
              + " identity.");
    }
    if (endsRow(next) || isSign(next) || (leadingI && isDigit(next))) {
      throw start.error(Problems.danglingPhase(leadingI));
    }
    return leadingI;
  }

  /**
   * Adds the single letters that follow, while the same punctuation parts them. Returns whether
   * they are a list of rows instead: the whole text, and either quoted or a pair such as {@code X
   * X}, which QuantumClifford reads so.
   */
  private boolean parseLettersApart() throws IOException {
    int punctuation = gap.punctuation();
    boolean quoted = gap.hasQuote();
    while (cursor.peek() != Cursor.END
        && isSingleLetterAt(0)
        && !gap.endsGroup()
        && gap.punctuation() == punctuation) {
      if (gap.cellEnds() > 1 && !gap.isInBrackets()) {
        throw errorHere(Problems.EMPTY_CELL);
      }
      if (row.width() == SizeLimits.MAX_QUBITS) {
        throw errorHere(Problems.tooWide("this row"));
      }
      row.multiply(Math.max(0, sparseLetter(cursor.peek())), row.width());
      cursor.advance();
      requireEndOfDenseWord();
      gap.clear();
      skipGap();
    }
    return store.isEmpty() && cursor.peek() == Cursor.END && (quoted || row.width() == 2);
  }

  private void addEachLetter(Place start) {
    Row single = new Row();
    for (int qubit = 0; qubit < row.width(); qubit++) {
      single.reset(qubit == 0 ? row.phase() : 0);
      single.multiply(row.letter(qubit), 0);
      store.add(single, start);
    }
  }

  /** A spreadsheet's row that begins further right has left a cell empty for the identity. */
  private void requireIndent(Place start) {
    if (gap.endsGroup() && !gap.isInBrackets()) {
      if (indent >= 0 && gap.cellEnds() != indent) {
        throw start.error(Problems.EMPTY_CELL);
      }
      indent = gap.cellEnds();
    }
  }

  private boolean isSingleLetterAt(int offset) {
    int next = cursor.byteAt(offset + 1);
    return (sparseLetter(cursor.byteAt(offset)) >= 0 || cursor.byteAt(offset) == '_')
        && (next < 0 || (next != '_' && !Character.isLetterOrDigit(next)));
  }

  private void parseDense() throws IOException {
    boolean goesOn = true;
    while (goesOn) {
      goesOn = parseBufferedLetters(cursor.buffered(64));
    }
    if (row.width() > SizeLimits.MAX_QUBITS) {
      throw errorHere(Problems.tooWide("this row"));
    }
    requireEndOfDenseWord();
  }

  /** A sign may follow at once, since QuantumClifford reads XX-ZZ as two rows. */
  private void requireEndOfDenseWord() throws IOException {
    int next = cursor.peek();
    if (!endsRow(next) && !isSign(next)) {
      throw errorHere(Problems.unexpected(next));
    }
  }

  /**
   * Says whether the row goes on. It reads nothing more, since the JIT would otherwise compile the
   * streams into this loop, and keep the kernels waiting meanwhile.
   */
  private boolean parseBufferedLetters(int buffered) {
    for (int words = Math.max(1, buffered / 64); words > 0; words--) {
      if (parseUpTo64Letters() < 64 || row.width() > SizeLimits.MAX_QUBITS) {
        return false;
      }
    }
    return true;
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
      cursor.skip(letters);
    }
    return letters;
  }

  private Spelling parseSparse() throws IOException {
    long terms = 0;
    do {
      terms++;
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
    return terms == 1 ? Spelling.TERM : Spelling.PRODUCT;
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
    if (cursor.skipIf(LITERAL)) {
      inLiteral = true;
      return true;
    }
    for (String opener : OPENERS) {
      if (cursor.skipIf(opener)) {
        gap.add(opener.charAt(opener.length() - 1));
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
