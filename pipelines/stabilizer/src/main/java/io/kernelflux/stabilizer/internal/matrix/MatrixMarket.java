package io.kernelflux.stabilizer.internal.matrix;

import static io.kernelflux.stabilizer.internal.matrix.BitMatrix.format;

import io.kernelflux.stabilizer.internal.text.Cursor;
import io.kernelflux.stabilizer.internal.text.Place;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Reads Matrix Market: a banner, the size, and then a line for each entry. The coordinate layout
 * gives positions, from 1. The array layout goes down each column in turn.
 */
public final class MatrixMarket {
  private final Words words;
  private final boolean sparse;
  private final boolean hasValues;
  private final String symmetry;

  private MatrixMarket(Cursor cursor) throws IOException {
    while (cursor.peek() == '%' || Character.isWhitespace(cursor.peek())) {
      cursor.advance();
    }
    words = new Words(cursor, "Matrix Market");
    oneOf("matrixmarket");
    oneOf("matrix");
    sparse = oneOf("coordinate", "array").equals("coordinate");
    hasValues =
        !oneOf("integer", "unsigned-integer", "real", "double", "pattern").equals("pattern");
    symmetry = words.hasNextOnLine() ? oneOf("general", "symmetric", "skew-symmetric") : "general";
    cursor.skipRestOfLine();
  }

  public static BitMatrix read(Cursor cursor) throws IOException {
    return new MatrixMarket(cursor).readMatrix();
  }

  private BitMatrix readMatrix() throws IOException {
    long rows = words.onAnyLine().nextCount("the number of rows");
    Place origin = words.place();
    BitMatrix matrix = new BitMatrix(rows, words.nextCount("the number of columns"), origin);
    if (isMirrored() && rows != matrix.columns()) {
      throw words.error("a " + symmetry + " matrix must be square.");
    }
    if (sparse) {
      readCoordinates(matrix);
    } else {
      readArray(matrix);
    }
    if (words.hasNext()) {
      words.next("an entry");
      throw words.error(format("there are more entries than line %d declares.", origin.line()));
    }
    return matrix;
  }

  private void readCoordinates(BitMatrix matrix) throws IOException {
    long entries = words.nextCount("the number of entries");
    words.requireEndOfLine();
    for (long entry = 0; entry < entries; entry++) {
      if (!words.hasNext()) {
        throw words.error(
            format("the file is cut short, after %,d of its %,d entries.", entry, entries));
      }
      int row = words.nextInt("a row", 1, matrix.rows()) - 1;
      int column = words.nextInt("a column", 1, matrix.columns()) - 1;
      if (!hasValues || nextBit()) {
        set(matrix, row, column);
      }
      words.requireEndOfLine();
    }
  }

  private void readArray(BitMatrix matrix) throws IOException {
    words.requireEndOfLine();
    int belowDiagonal = symmetry.equals("skew-symmetric") ? 1 : 0;
    for (int column = 0; column < matrix.columns(); column++) {
      for (int row = isMirrored() ? column + belowDiagonal : 0; row < matrix.rows(); row++) {
        words.onAnyLine();
        if (nextBit()) {
          set(matrix, row, column);
        }
      }
    }
  }

  /** Codes that are meant for any field have entries of -1, which is 1 here. */
  private boolean nextBit() throws IOException {
    String word = words.next("a value");
    double size = Math.abs(Words.valueOf(word));
    if (size != 0 && size != 1) {
      throw words.expected("a value of 0, 1 or -1", word);
    }
    return size == 1;
  }

  private void set(BitMatrix matrix, int row, int column) {
    // Some programs would add the two, which gives 0, and others would keep one.
    if (matrix.get(row, column)) {
      throw words.error(
          format("row %d, column %d is given twice. Keep one, or neither.", row + 1, column + 1));
    }
    matrix.set(row, column);
    if (isMirrored()) {
      matrix.set(column, row);
    }
  }

  private boolean isMirrored() {
    return !symmetry.equals("general");
  }

  private String oneOf(String... choices) throws IOException {
    String what = String.join(" or ", choices);
    String word = words.next(what);
    String choice = word.toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(choice)) {
      throw words.expected(what, word);
    }
    return choice;
  }
}
