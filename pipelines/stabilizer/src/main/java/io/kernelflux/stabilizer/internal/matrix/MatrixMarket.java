package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads Matrix Market: a banner, the size, and then a line for each entry. The coordinate layout
 * gives positions, from 1. The array layout goes down each column in turn. A complex matrix is a
 * whole code, as QDistRnd writes it: the real parts are X, and the imaginary parts Z.
 */
public final class MatrixMarket {
  private static final Pattern FIELD = Pattern.compile("(?i)%+\\h*Field:\\h*(GF\\([^)]*\\))");

  private final MatrixWords words;
  private final boolean complex;
  private final boolean sparse;
  private final boolean hasValues;
  private final String symmetry;

  private MatrixMarket(Cursor cursor, boolean halves) throws IOException {
    while (cursor.peek() == '%' || Character.isWhitespace(cursor.peek())) {
      cursor.advance();
    }
    words = new MatrixWords(cursor, "Matrix Market");
    oneOf("matrixmarket");
    oneOf("matrix");
    sparse = oneOf("coordinate", "array").equals("coordinate");
    String type = oneOf("integer", "unsigned-integer", "real", "double", "pattern", "complex");
    hasValues = !type.equals("pattern");
    complex = type.equals("complex");
    if (complex && !halves) {
      throw words.error(
          "a complex matrix is a whole code, with X real and Z imaginary. Give it alone, not as hx"
              + " or hz.");
    }
    symmetry = words.hasWordOnLine() ? oneOf("general", "symmetric", "skew-symmetric") : "general";
    cursor.skipRestOfLine();
    requireQubits(cursor);
  }

  /** Reads to the end. Unless {@code halves} is set, the matrix is half of a CSS code. */
  public static BitMatrix read(Cursor cursor, boolean halves) throws IOException {
    return new MatrixMarket(cursor, halves).readMatrix();
  }

  /** QDistRnd names the field in a comment. Over another, the same entries mean another code. */
  private static void requireQubits(Cursor cursor) throws IOException {
    for (int next = cursor.peek();
        next == '%' || Character.isWhitespace(next);
        next = cursor.peek()) {
      if (next == '%') {
        Matcher field = FIELD.matcher(cursor.ahead());
        if (field.lookingAt() && !field.group(1).matches("(?i)GF\\(\\h*2\\h*\\)")) {
          throw cursor
              .place()
              .error(
                  "this code is over %s, but a code on qubits is over GF(2).",
                  Words.quote(field.group(1)));
        }
        cursor.skipRestOfLine();
      } else {
        cursor.advance();
      }
    }
  }

  private BitMatrix readMatrix() throws IOException {
    long rows = words.onAnyLine().count("the number of rows");
    Place origin = words.place();
    long columns = words.count("the number of columns");
    BitMatrix matrix = new BitMatrix(rows, complex ? 2 * columns : columns, origin);
    if (isMirrored() && rows != columns) {
      throw words.error("a " + symmetry + " matrix must be square.");
    }
    if (sparse) {
      readCoordinates(matrix);
    } else {
      readArray(matrix);
    }
    if (words.hasWord()) {
      words.word("an entry");
      throw words.error("there are more entries than line %d declares.", origin.line());
    }
    return complex ? matrix.with(BitMatrix.Doubt.NONE) : matrix;
  }

  private void readCoordinates(BitMatrix matrix) throws IOException {
    long entries = words.count("the number of entries");
    words.requireEndOfLine();
    for (long entry = 0; entry < entries; entry++) {
      if (!words.hasWord()) {
        throw words.error("the file is cut short, after %,d of its %,d entries.", entry, entries);
      }
      int row = words.integer("a row", 1, matrix.rows()) - 1;
      int column = words.integer("a column", 1, columnsOf(matrix)) - 1;
      readEntry(matrix, row, column);
      words.requireEndOfLine();
    }
  }

  private void readArray(BitMatrix matrix) throws IOException {
    words.requireEndOfLine();
    int belowDiagonal = symmetry.equals("skew-symmetric") ? 1 : 0;
    for (int column = 0; column < columnsOf(matrix); column++) {
      for (int row = isMirrored() ? column + belowDiagonal : 0; row < matrix.rows(); row++) {
        words.onAnyLine();
        readEntry(matrix, row, column);
      }
    }
  }

  private void readEntry(BitMatrix matrix, int row, int column) throws IOException {
    if (!hasValues || nextBit()) {
      set(matrix, row, column, 0);
    }
    if (complex && nextBit()) {
      set(matrix, row, column, columnsOf(matrix));
    }
  }

  /** As the file counts them. */
  private int columnsOf(BitMatrix matrix) {
    return complex ? matrix.columns() / 2 : matrix.columns();
  }

  /** Codes that are meant for any field have entries of -1, which is 1 here. */
  private boolean nextBit() throws IOException {
    String word = words.word("a value");
    double size = Math.abs(MatrixWords.valueOf(word));
    if (size != 0 && size != 1) {
      throw words.unexpected("a value of 0, 1 or -1");
    }
    return size == 1;
  }

  private void set(BitMatrix matrix, int row, int column, int firstColumn) {
    // Some programs would add the two, which gives 0, and others would keep one.
    if (!matrix.setOnce(row, firstColumn + column)) {
      throw words.error(
          "row %d, column %d is given twice. Keep one, or neither.", row + 1, column + 1);
    }
    if (isMirrored()) {
      matrix.set(column, firstColumn + row);
    }
  }

  private boolean isMirrored() {
    return !symmetry.equals("general");
  }

  private String oneOf(String... choices) throws IOException {
    String what = String.join(" or ", choices);
    String word = words.word(what);
    String choice = word.toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(choice)) {
      throw words.unexpected(what);
    }
    return choice;
  }
}
