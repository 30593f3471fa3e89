package io.kernelflux.stabilizer.internal.matrix;

import static io.kernelflux.files.internal.Cursor.endsLine;
import static io.kernelflux.files.internal.Cursor.isBlank;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Words;
import io.kernelflux.stabilizer.internal.text.EightLetters;
import io.kernelflux.stabilizer.internal.text.Problems;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a matrix of 0 and 1 as people type it, and as NumPy, Julia and MATLAB print it.
 *
 * <p>A row ends at a closing bracket, at a semicolon inside brackets, and at a line break. Inside
 * two pairs of brackets a line break only wraps the row, as NumPy does.
 */
public final class MatrixText {
  private static final String SEPARATORS = ",(\"'`&\\\f\u201C\u201D\uFEFF";
  private static final String DOTS_FOR_ZERO = "\u22C5\u00B7";
  private static final String ELLIPSES = "\u2026\u22EE\u22EF\u22F1";
  private static final List<String> SPREADSHEET_ERRORS =
      List.of("#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!");
  static final Pattern SIZE = Pattern.compile("(\\d{1,9})[x\u00D7](\\d{1,9})");
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final long EACH_PAIR = 0x0001_0001_0001_0001L;
  private static final String RULE =
      " A check matrix holds only 0 and 1. Put # before a line that is no row of it.";

  private record Size(long rows, long columns, Place place) {}

  private final Cursor cursor;
  private final Grid grid;
  private final Headings headings;
  private long labels;
  private @Nullable Size declared;
  private int depth;
  private int deepest;
  private int wordsInRow;

  /** The commas, semicolons, tabs and bars since the last word or line break. */
  private int cellEnds;

  private boolean semicolonInRow;
  private boolean closedOnLine;

  private MatrixText(Cursor cursor, Headings headings, boolean halves) {
    this.headings = headings;
    this.cursor = cursor;
    this.grid = new Grid(cursor, halves);
  }

  /** Reads to the end. If {@code halves} is set, a bar must part the rows in the middle. */
  public static BitMatrix read(Cursor cursor, Headings headings, boolean halves)
      throws IOException {
    headings.skip(cursor);
    BitMatrix matrix = new MatrixText(cursor, headings, halves).readMatrix();
    headings.requireNoData(matrix, halves);
    return matrix;
  }

  private BitMatrix readMatrix() throws IOException {
    startLine();
    for (int next = cursor.peek(); next != Cursor.END; next = cursor.peek()) {
      if (next == ' ') {
        cursor.skip(1);
      } else if (isBit(next) && !isInWord(cursor.byteAt(1))) {
        readSingleBits();
      } else if (isInWord(next)) {
        readWord();
      } else if (MatrixWords.startsComment(next)) {
        refuseSpreadsheetError(cursor);
        cursor.skipRestOfLine();
      } else {
        readMark(next);
        if (endsLine(next)) {
          startLine();
        }
      }
    }
    if (depth > 0) {
      throw cursor.place().error("the file is cut short: a bracket is still open.");
    }
    return checkedAgainstHeading(grid.finish());
  }

  /** Moves past what may begin a line: a row's label, or the fence that ends a Markdown block. */
  private void startLine() throws IOException {
    while (cursor.peek() == ' ') {
      cursor.skip(1);
    }
    if (!grid.isEmpty() && (cursor.skipIf("```") || cursor.skipIf("~~~"))) {
      skipProse();
    } else if (headings.hasIndex()) {
      skipLabel();
    }
  }

  private void skipProse() throws IOException {
    for (cursor.skipLine(); cursor.peek() != Cursor.END; cursor.skipLine()) {
      if (Headings.looksLikeARow(cursor.ahead().lines().findFirst().orElse(""))) {
        throw cursor
            .place()
            .error("this row is outside the fenced matrix. Give one matrix a file.");
      }
    }
  }

  private void skipLabel() throws IOException {
    while (isBlank(cursor.peek()) || cursor.peek() == '|') {
      cursor.advance();
    }
    Place start = cursor.place();
    StringBuilder label = new StringBuilder();
    for (int c = cursor.peek(); !headings.endsLabel(c) && c != '#'; c = cursor.peek()) {
      if (label.length() < MatrixWords.LONGEST) {
        label.appendCodePoint(c);
      }
      cursor.advance();
    }
    if (!label.isEmpty()) {
      headings.requireLabel(label.toString(), labels++, start);
    }
  }

  /** A spreadsheet's error in a first column would otherwise hide its row. */
  static void refuseSpreadsheetError(Cursor cursor) throws IOException {
    Place start = cursor.place();
    for (String error : SPREADSHEET_ERRORS) {
      if (cursor.skipIf(error)) {
        throw start.error("a spreadsheet left the error " + error + " here, in place of 0 or 1.");
      }
    }
  }

  private void readMark(int mark) throws IOException {
    cellEnds += ",;\t|".indexOf(mark) >= 0 ? 1 : 0;
    switch (mark) {
      case '[', '{' -> open();
      case ']', '}', ')' -> close(mark);
      case '\n', '\r' -> breakLine();
      case '|', '\u2502' -> readBar();
      case ';' -> readSemicolon();
      default -> {
        if (DOTS_FOR_ZERO.indexOf(mark) >= 0) {
          grid.add(0);
        } else if (ELLIPSES.indexOf(mark) >= 0) {
          throw abridged(cursor.place());
        } else if (!isBlank(mark) && SEPARATORS.indexOf(mark) < 0) {
          throw cursor.place().error("unexpected " + Problems.quote(mark) + "." + RULE);
        }
      }
    }
    cursor.advance();
  }

  private void open() {
    if (depth == 0 && deepest > 1) {
      throw cursor.place().error("a second matrix begins here. Give one matrix a file.");
    }
    deepest = Math.max(deepest, ++depth);
  }

  private void close(int bracket) {
    if (bracket != ')' && --depth < 0) {
      throw cursor.place().error("this bracket closes nothing. Is the matrix's start missing?");
    }
    grid.endRow();
    closedOnLine = true;
  }

  private void breakLine() {
    if (depth < 2) {
      grid.endRow();
    }
    closedOnLine = false;
    cellEnds = 0;
  }

  private void readBar() {
    if (closedOnLine && !grid.isInRow()) {
      throw cursor.place().error("a bracket ends the row before this bar. Write [1 0 | 0 1].");
    }
    grid.addBar();
  }

  private void readSemicolon() {
    if (depth > 0) {
      grid.endRow();
    } else if (grid.isInRow() && wordsInRow > 1 && !semicolonInRow && hasMoreOnLine()) {
      throw cursor
          .place()
          .error(
              "this semicolon could end a row or part its entries. Put the matrix in [ ] for the"
                  + " first, or use one separator throughout.");
    }
    semicolonInRow = true;
  }

  private boolean hasMoreOnLine() {
    int ahead = 1;
    while (ahead < MatrixWords.LONGEST && " \t;".indexOf(cursor.byteAt(ahead)) >= 0) {
      ahead++;
    }
    return isInWord(cursor.byteAt(ahead));
  }

  private void startWord() {
    int empty = cellEnds - (grid.isInRow() ? 1 : 0);
    if (empty > 0 && depth == 0 && !closedOnLine && !isIndented()) {
      grid.addEmptyCells(empty);
    }
    cellEnds = 0;
    if (!grid.isInRow()) {
      wordsInRow = 0;
      semicolonInRow = false;
    }
    wordsInRow++;
  }

  /** Tabs before a row are no cells if blanks, or nothing, part its entries. */
  private boolean isIndented() {
    return !grid.isInRow() && !headings.showCells();
  }

  /** Takes one entry, or four at once if each has the same plain separator after it. */
  private void readSingleBits() {
    startWord();
    long text = cursor.eightAt(0);
    int separator = cursor.byteAt(1);
    if ((separator == ' ' || separator == ',' || separator == '\t')
        && (text | EACH_PAIR) == ('1' + (separator << Byte.SIZE)) * EACH_PAIR) {
      // The product lines the four bits up, from bit 48 on.
      grid.add(((text & EACH_PAIR) * 0x0001_0002_0004_0008L) >>> 48, 4);
      wordsInRow += 3;
      cellEnds = separator == ' ' ? 0 : 1;
      cursor.skip(Long.BYTES);
    } else {
      grid.add((int) text & 1);
      cursor.skip(1);
    }
  }

  private void readWord() throws IOException {
    startWord();
    int bits = 0;
    while (bits < MatrixWords.LONGEST && isBit(cursor.byteAt(bits))) {
      bits++;
    }
    if (bits == MatrixWords.LONGEST || (bits > 0 && !isInWord(cursor.byteAt(bits)))) {
      readRunOfBits();
      return;
    }
    Place start = cursor.place();
    String word = takeWord();
    double value = valueOf(word);
    if (value == 0 || value == 1) {
      grid.add((int) value);
    } else if (word.equals("...")) {
      continueOnNextLine(start);
    } else if (!readHeading(word, start)) {
      throw start.error("unexpected " + Words.quote(word) + "." + RULE);
    }
  }

  private void readRunOfBits() throws IOException {
    while (isBit(cursor.peek())) {
      long text = cursor.eightAt(0);
      int count = Long.numberOfTrailingZeros((text | EACH_BYTE) ^ ('1' * EACH_BYTE)) / Byte.SIZE;
      grid.add(EightLetters.gather(text) & ~(-1L << count), count);
      cursor.skip(count);
    }
  }

  /** Takes what programs print around a matrix, if the word begins some of that. */
  private boolean readHeading(String word, Place start) throws IOException {
    skipBlanks();
    Matcher size = SIZE.matcher(word);
    if (grid.isEmpty() && size.matches()) {
      declared = new Size(Long.parseLong(size.group(1)), Long.parseLong(size.group(2)), start);
      cursor.skipRestOfLine();
      return true;
    }
    if (word.equals("Column") || word.equals("Columns")) {
      grid.startBlock((long) MatrixWords.valueOf(takeWord()), start);
      cursor.skipRestOfLine();
      return true;
    }
    if (!Character.isLetter(word.charAt(0))) {
      return false;
    }
    if (grid.isEmpty()) { // As in H = np.array([ and Bool[.
      return cursor.skipIf("=") || cursor.peek() == '(' || cursor.peek() == '[';
    }
    if (depth == 0 && (word.equals("dtype") || word.equals("order")) && cursor.skipIf("=")) {
      cursor.skipRestOfLine();
      return true;
    }
    return false;
  }

  /** Three dots continue a line of MATLAB, but stand for missing entries in NumPy. */
  private void continueOnNextLine(Place dots) throws IOException {
    skipBlanks();
    if (deepest != 1 || !endsLine(cursor.peek())) {
      throw abridged(dots);
    }
    cursor.skipIf("\r");
    if (cursor.peek() == '\n') {
      cursor.advance();
    }
  }

  private BitMatrix checkedAgainstHeading(BitMatrix matrix) {
    if (declared != null
        && (declared.rows() != matrix.rows() || declared.columns() != matrix.columns())) {
      throw declared
          .place()
          .error(
              "this heading promises %,d rows of %,d entries, but %,d of %,d follow.",
              declared.rows(), declared.columns(), matrix.rows(), matrix.columns());
    }
    return matrix;
  }

  private String takeWord() throws IOException {
    StringBuilder word = new StringBuilder();
    while (isInWord(cursor.peek()) && word.length() < MatrixWords.LONGEST) {
      word.appendCodePoint(cursor.peek());
      cursor.advance();
    }
    return word.toString();
  }

  private void skipBlanks() throws IOException {
    while (isBlank(cursor.peek())) {
      cursor.advance();
    }
  }

  static double valueOf(String word) {
    if (word.equalsIgnoreCase("true") || word.equals("0x01")) {
      return 1;
    }
    boolean zero = word.equalsIgnoreCase("false") || word.equals("0x00") || word.equals(".");
    return zero ? 0 : MatrixWords.valueOf(word);
  }

  private static FileFormatException abridged(Place dots) {
    return dots.error(
        "these dots stand for entries that were left out in printing. Save the whole matrix, with"
            + " numpy.savetxt, writedlm or writematrix.");
  }

  private static boolean isBit(int c) {
    return c == '0' || c == '1';
  }

  /** Takes a character or a byte, so the times sign of a size counts by its first byte too. */
  private static boolean isInWord(int c) {
    return (c >= '0' && c <= '9')
        || (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || c == '.'
        || c == '_'
        || c == '+'
        || c == '-'
        || c == '\u00D7'
        || c == (byte) 0xC3;
  }
}
