package io.kernelflux.dec.internal.linear;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.host.Heap;
import java.util.Arrays;

/** Sums the rows of a {@link SparseMatrix}, one after another. */
final class RowBuilder {
  private static final int FIRST_CAPACITY = 1024;

  private final int columns;
  private final int[] starts;

  /** Where each column was last put. It is never cleared: a stale place fails the check in add. */
  private final int[] places;

  private int[] indices = new int[FIRST_CAPACITY];
  private double[] values = new double[FIRST_CAPACITY];
  private int row;
  private int start;
  private int size;

  RowBuilder(int rows, int columns) {
    this.columns = columns;
    this.starts = new int[rows + 1];
    this.places = new int[columns];
  }

  void add(int column, double value) {
    int place = places[column];
    if (place >= start && place < size && indices[place] == column) {
      values[place] += value;
      return;
    }
    if (size == indices.length) {
      grow();
    }
    places[column] = size;
    indices[size] = column;
    values[size++] = value;
  }

  /** Adds a multiple of a matrix's row. */
  void addRow(SparseMatrix matrix, int source, double factor) {
    for (int k = matrix.starts[source], end = matrix.starts[source + 1]; k < end; k++) {
      add(matrix.indices[k], factor * matrix.values[k]);
    }
  }

  /** Adds this row times a matrix to another's row, and clears this one. */
  void moveTimes(SparseMatrix matrix, RowBuilder target) {
    for (int k = start; k < size; k++) {
      target.addRow(matrix, indices[k], values[k]);
    }
    size = start;
  }

  /** Ends the row, without its entries that are 0. */
  void endRow() {
    int kept = start;
    for (int k = start; k < size; k++) {
      if (values[k] != 0) {
        indices[kept] = indices[k];
        values[kept++] = values[k];
      }
    }
    starts[++row] = kept;
    start = kept;
    size = kept;
  }

  /** Ends a row of weights, without those below a share of the largest but with the same sum. */
  void endRowAbove(double share) {
    double largest = 0;
    double sum = 0;
    for (int k = start; k < size; k++) {
      largest = Math.abs(values[k]) > largest ? Math.abs(values[k]) : largest;
      sum += values[k];
    }
    double keptSum = 0;
    for (int k = start; k < size; k++) {
      values[k] = Math.abs(values[k]) < share * largest ? 0 : values[k];
      keptSum += values[k];
    }
    if (keptSum != sum && keptSum > 0) {
      for (int k = start; k < size; k++) {
        values[k] *= sum / keptSum;
      }
    }
    endRow();
  }

  SparseMatrix build() {
    return new SparseMatrix(columns, starts, indices, values);
  }

  /** Once enough rows are known, makes room for all the rest at their mean length. */
  private void grow() {
    int rows = starts.length - 1;
    double expected = 1.1 * size / (row + 1) * rows;
    long capacity = (long) (row <= rows / 32 ? 2.0 * size : Math.max(1.25 * size, expected));
    long bytes = capacity * (Integer.BYTES + Double.BYTES);
    if (capacity > Heap.MAX_ARRAY_LENGTH) {
      throw new DeviceMemoryException("The matrix has more entries than 32-bit indices can count.");
    }
    if (!Heap.hasRoomFor(bytes)) {
      throw new DeviceMemoryException("The matrix takes about " + Heap.lackOfRoomFor(bytes));
    }
    indices = Arrays.copyOf(indices, (int) capacity);
    values = Arrays.copyOf(values, (int) capacity);
  }
}
