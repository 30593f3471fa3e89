package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import java.io.IOException;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Reads MacKay's alist: the numbers of columns and of rows, the greatest weight of each, every
 * column's weight, every row's weight, each column's rows, and each row's columns. Positions count
 * from 1, and zeros may pad the lists. The lists of the rows only repeat, and may be left out. Many
 * files swap rows and columns throughout; {@link Orientation} tells which.
 */
public final class Alist {
  private final MatrixWords words;
  private final BitMatrix matrix;

  private Alist(Cursor cursor) throws IOException {
    words =
        new MatrixWords(cursor, "alist, which begins with the number of columns and then of rows");
    long columns = words.onAnyLine().count("the number of columns");
    Place origin = words.place();
    matrix = new BitMatrix(words.count("the number of rows"), columns, origin);
  }

  public static BitMatrix read(Cursor cursor) throws IOException {
    return new Alist(cursor).readMatrix().with(BitMatrix.Doubt.ORIENTATION);
  }

  private BitMatrix readMatrix() throws IOException {
    words.onAnyLine().count("the greatest weight of a column");
    words.onAnyLine().count("the greatest weight of a row");
    int[] columnWeights = readWeights("a column's weight", matrix.columns(), matrix.rows());
    int[] rowWeights = readWeights("a row's weight", matrix.rows(), matrix.columns());
    for (int column = 0; column < matrix.columns(); column++) {
      readColumn(column, columnWeights[column]);
    }
    for (int row = 0; row < matrix.rows(); row++) {
      if (matrix.weight(row) != rowWeights[row]) {
        throw words.error(
            "row %d has a weight of %d, but %d of the columns list it.",
            row + 1, rowWeights[row], matrix.weight(row));
      }
    }
    checkRows(rowWeights);
    return matrix;
  }

  /** Grows with the file, so that a wrong count takes no memory. */
  private int[] readWeights(String what, int count, int most) throws IOException {
    IntStream.Builder weights = IntStream.builder();
    for (int i = 0; i < count; i++) {
      weights.add(words.onAnyLine().integer(what, 0, most));
    }
    return weights.build().toArray();
  }

  private void readColumn(int column, int weight) throws IOException {
    for (int listed = 0; listed < weight; ) {
      int row = words.onAnyLine().integer("a row", 0, matrix.rows()) - 1;
      if (row >= 0) {
        if (!matrix.setOnce(row, column)) {
          throw words.error("column %d lists row %d twice.", column + 1, row + 1);
        }
        listed++;
      }
    }
  }

  private void checkRows(int[] weights) throws IOException {
    int column = nextColumn();
    if (column < 0) {
      return;
    }
    BitSet seen = new BitSet();
    for (int row = 0; row < matrix.rows(); row++) {
      seen.clear();
      for (int listed = 0; listed < weights[row]; listed++, column = nextColumn()) {
        if (column < 0) {
          throw words.error("the file is cut short, in the list of row %d.", row + 1);
        }
        if (!matrix.get(row, column) || seen.get(column)) {
          String fault = seen.get(column) ? " twice" : ", but that column does not list the row";
          throw words.error("row %d lists column %d%s.", row + 1, column + 1, fault);
        }
        seen.set(column);
      }
    }
    if (column >= 0) {
      throw words.error("the lists hold more entries than the weights add up to.");
    }
  }

  /** Counts from 0, and returns -1 at the end of the file. */
  private int nextColumn() throws IOException {
    int column = 0;
    while (column == 0 && words.hasWord()) {
      column = words.integer("a column", 0, matrix.columns());
    }
    return column - 1;
  }
}
