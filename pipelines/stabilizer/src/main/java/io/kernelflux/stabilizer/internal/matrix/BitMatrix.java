package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.files.internal.Place;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.Arrays;
import java.util.Locale;

/** A matrix of bits that is being read, and the place in its file that gave its shape. */
public final class BitMatrix {
  static final int MAX_COLUMNS = 2 * SizeLimits.MAX_QUBITS;

  /** What a file's format leaves open about its matrix. */
  enum Doubt {
    /** Nothing: it is {@code [X|Z]}. */
    NONE,
    /** Whether it is {@code [X|Z]} or half of a CSS code. */
    ROLE,
    /** Also which of its two sizes counts the rows. */
    ORIENTATION
  }

  /** Is shown a position that holds a 1. */
  interface Visitor {
    void visit(int row, int column);
  }

  private final Place origin;
  private final int columns;
  private final int stride;
  private Doubt doubt = Doubt.ROLE;
  private int rows;
  private long[] words = {};

  /** All zeros. A shape that is beyond the limits or the free heap is refused at the origin. */
  BitMatrix(long rows, long columns, Place origin) {
    if (columns < 1 || columns > MAX_COLUMNS) {
      throw origin.error(
          "a check matrix has from 1 to %,d columns, for at most %,d qubits, but this has %,d.",
          MAX_COLUMNS, SizeLimits.MAX_QUBITS, columns);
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

  Doubt doubt() {
    return doubt;
  }

  BitMatrix with(Doubt left) {
    doubt = left;
    return this;
  }

  /** Whether it could as well have been meant as the X checks or the Z checks alone. */
  public boolean mayBeHalfACode() {
    return doubt != Doubt.NONE;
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

  /** Sets an entry of a sparse list, and returns false if the list had it already. */
  boolean setOnce(int row, int column) {
    boolean isNew = !get(row, column);
    set(row, column);
    return isNew;
  }

  void forEachOne(Visitor visitor) {
    for (int word = 0; word < rows * stride; word++) {
      for (long left = words[word]; left != 0; left &= left - 1) {
        visitor.visit(word / stride, word % stride * 64 + Long.numberOfTrailingZeros(left));
      }
    }
  }

  BitMatrix transposed() {
    BitMatrix other = new BitMatrix(columns, rows, origin);
    forEachOne((i, j) -> other.set(j, i));
    return other;
  }

  boolean isSymmetric() {
    return rows == columns && Arrays.equals(words, transposed().words);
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
          "a check matrix of %,d columns has at most %,d rows, but this has %,d.",
          columns, mostRows(), capacity);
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
