package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.text.Place;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.Arrays;
import java.util.Locale;

/** A matrix of bits that is being read, and the place in its file that gave its shape. */
public final class BitMatrix {
  static final int MAX_COLUMNS = 2 * SizeLimits.MAX_QUBITS;

  private final Place origin;
  private final int columns;
  private final int stride;
  private int rows;
  private long[] words = {};

  /** All zeros. A shape that is beyond the limits or the free heap is refused at the origin. */
  BitMatrix(long rows, long columns, Place origin) {
    if (columns < 1 || columns > MAX_COLUMNS) {
      throw origin.error(
          format(
              "a check matrix has from 1 to %,d columns, for at most %,d qubits, but this has %,d.",
              MAX_COLUMNS, SizeLimits.MAX_QUBITS, columns));
    }
    this.origin = origin;
    this.columns = (int) columns;
    this.stride = PackedRows.wordsFor(this.columns);
    reserve(rows, rows, origin);
    this.rows = (int) rows;
  }

  Place origin() {
    return origin;
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  boolean get(int row, int column) {
    return (words[row * stride + column / 64] >>> column & 1) != 0;
  }

  void set(int row, int column) {
    words[row * stride + column / 64] |= 1L << column;
  }

  int weight(int row) {
    return Arrays.stream(words, row * stride, (row + 1) * stride).mapToInt(Long::bitCount).sum();
  }

  /** Appends a row that is as wide as the others. */
  void addRow(long[] bits, Place place) {
    if (rows == words.length / stride) {
      reserve(rows + 1L, Math.max(rows + 1, Math.min(rows + rows / 2, mostRows())), place);
    }
    System.arraycopy(bits, 0, words, rows++ * stride, stride);
  }

  /** Copies a row's bits from a column on into whole words, and leaves their spare bits zero. */
  void copy(int row, int firstColumn, int count, long[] target, int offset) {
    int end = (row + 1) * stride;
    for (int done = 0; done < count; done += 64) {
      int word = row * stride + (firstColumn + done) / 64;
      long above = word + 1 < end ? words[word + 1] << 1 << ~firstColumn : 0;
      long wanted = count - done < 64 ? -1L >>> -count : -1;
      target[offset + done / 64] = (words[word] >>> firstColumn | above) & wanted;
    }
  }

  static String format(String template, Object... sizes) {
    return String.format(Locale.ROOT, template, sizes);
  }

  private int mostRows() {
    return Math.min(SizeLimits.MAX_ROWS, Heap.MAX_ARRAY_LENGTH / stride);
  }

  private void reserve(long needed, long capacity, Place place) {
    if (capacity > mostRows()) {
      throw place.error(
          format(
              "a check matrix of %,d columns has at most %,d rows, but this has %,d.",
              columns, mostRows(), capacity));
    }
    place.checkLimit("the matrix", (long) Long.BYTES * stride * needed);
    // The tableau that the matrix becomes takes as much again.
    long bytes = 2L * Long.BYTES * stride * capacity;
    if (!Heap.hasRoomFor(bytes)) {
      throw place.error(
          format("reading %,d rows of %,d columns takes ", capacity, columns)
              + Heap.lackOfRoomFor(bytes));
    }
    words = Arrays.copyOf(words, (int) capacity * stride);
  }
}
