package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.operators.Rows;
import io.kernelflux.dec.internal.operators.SparseRow;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A matrix in compressed rows, whose columns are in no order. Immutable. */
public final class SparseMatrix {
  /** The share of a row's magnitude that rounding may leave of entries that cancel. */
  static final double ROUNDING = 1e-13;

  final int rows;
  final int columns;
  final int[] starts;

  // These two may be longer than the last row's end.
  final int[] indices;
  final double[] values;

  SparseMatrix(int columns, int[] starts, int[] indices, double[] values) {
    this.rows = starts.length - 1;
    this.columns = columns;
    this.starts = starts;
    this.indices = indices;
    this.values = values;
  }

  /** Takes the entries of a matrix. */
  @FunctionalInterface
  public interface Entries {
    void accept(int row, int column, double value);
  }

  public static SparseMatrix of(Stencil stencil, Domain domain) {
    stencil.factors().forEach(factor -> factor.check(domain));
    int rows = domain.length(stencil.space());
    Rows source = stencil.rows(domain);
    return source instanceof Rows.Diagonal entries
        ? diagonal(Vectors.of(rows, entries.entries()))
        : of(source, rows, domain.length(stencil.relation().to()));
  }

  static SparseMatrix of(Rows source, int rows, int columns) {
    RowBuilder result = new RowBuilder(rows, columns);
    SparseRow row = new SparseRow(columns);
    for (int i = 0; i < rows; i++) {
      row.set(source, i);
      for (int k = 0; k < row.size(); k++) {
        result.add(row.column(k), row.weight(k));
      }
      result.endRow();
    }
    return result.build();
  }

  /** Takes the array over. */
  static SparseMatrix diagonal(double[] entries) {
    int[] numbers = new int[entries.length + 1];
    Arrays.setAll(numbers, i -> i);
    return new SparseMatrix(entries.length, numbers, numbers, entries);
  }

  static SparseMatrix identity(int rows) {
    return diagonal(Vectors.filled(rows, 1));
  }

  static SparseMatrix ones(int rows, int columns) {
    int[] starts = IntStream.rangeClosed(0, rows).map(i -> i * columns).toArray();
    int[] indices = IntStream.range(0, rows * columns).map(k -> k % columns).toArray();
    return new SparseMatrix(columns, starts, indices, Vectors.filled(indices.length, 1));
  }

  static SparseMatrix zero(int rows, int columns) {
    return new SparseMatrix(columns, new int[rows + 1], new int[0], new double[0]);
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  public int entries() {
    return starts[rows];
  }

  /** Row by row. */
  public void forEach(Entries action) {
    for (int i = 0; i < rows; i++) {
      forEachIn(i, action);
    }
  }

  public void forEachIn(int row, Entries action) {
    for (int k = starts[row]; k < starts[row + 1]; k++) {
      action.accept(row, indices[k], values[k]);
    }
  }

  /** With new numbers for its rows and columns, each row in order, and no entry that is 0. */
  public SparseMatrix renumbered(IntUnaryOperator newRow, IntUnaryOperator newColumn) {
    int[] oldRows = new int[rows];
    IntStream.range(0, rows).forEach(i -> oldRows[newRow.applyAsInt(i)] = i);
    RowBuilder moved = new RowBuilder(rows, columns);
    for (int old : oldRows) {
      forEachIn(old, (i, j, value) -> moved.add(newColumn.applyAsInt(j), value));
      moved.endRow();
    }
    return moved.build().transposed().transposed();
  }

  /** The product with a vector. */
  public double[] times(double[] x) {
    double[] y = new double[rows];
    for (int i = 0; i < rows; i++) {
      double sum = 0;
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        sum += values[k] * x[indices[k]];
      }
      y[i] = sum;
    }
    return y;
  }

  /** The product of its transpose with a vector. */
  double[] transposedTimes(double[] x) {
    double[] y = new double[columns];
    for (int i = 0; i < rows; i++) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        y[indices[k]] += values[k] * x[i];
      }
    }
    return y;
  }

  public SparseMatrix times(SparseMatrix right) {
    if (isDiagonal()) {
      return right.scaled(diagonal());
    }
    RowBuilder product = new RowBuilder(rows, right.columns);
    for (int i = 0; i < rows; i++) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        product.addRow(right, indices[k], values[k]);
      }
      product.endRow();
    }
    return product.build();
  }

  /** The product with two more, without the room for that with the first. */
  SparseMatrix times(SparseMatrix middle, SparseMatrix right) {
    RowBuilder between = new RowBuilder(1, middle.columns);
    RowBuilder product = new RowBuilder(rows, right.columns);
    for (int i = 0; i < rows; i++) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        between.addRow(middle, indices[k], values[k]);
      }
      between.moveTimes(right, product);
      product.endRow();
    }
    return product.build();
  }

  SparseMatrix times(double factor) {
    return factor == 1 ? this : scaled(Vectors.filled(rows, factor));
  }

  /** With each row multiplied by its factor. A factor of 0 clears even NaN. */
  SparseMatrix scaled(double[] factors) {
    double[] scaled = new double[entries()];
    for (int i = 0; i < rows; i++) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        scaled[k] = factors[i] == 0 ? 0 : factors[i] * values[k];
      }
    }
    return new SparseMatrix(columns, starts, indices, scaled);
  }

  SparseMatrix plus(SparseMatrix other) {
    if (entries() == 0 || other.entries() == 0) {
      return entries() == 0 ? other : this;
    }
    RowBuilder sum = new RowBuilder(rows, columns);
    for (int i = 0; i < rows; i++) {
      sum.addRow(this, i, 1);
      sum.addRow(other, i, 1);
      sum.endRow();
    }
    return sum.build();
  }

  SparseMatrix transposed() {
    int[] next = new int[columns + 1];
    for (int k = 0; k < entries(); k++) {
      next[indices[k]]++;
    }
    for (int j = 0; j < columns; j++) {
      next[j + 1] += next[j];
    }
    int[] rowOf = new int[entries()];
    double[] moved = new double[entries()];
    // Filling each column from its end leaves `next` at the starts.
    for (int i = rows - 1; i >= 0; i--) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        int slot = --next[indices[k]];
        rowOf[slot] = i;
        moved[slot] = values[k];
      }
    }
    return new SparseMatrix(rows, next, rowOf, moved);
  }

  /** This matrix as a block of a larger one, whose other entries are 0. */
  SparseMatrix placed(int row, int column, int allRows, int allColumns) {
    if (allRows == rows && allColumns == columns) {
      return this;
    }
    int[] allStarts = new int[allRows + 1];
    System.arraycopy(starts, 0, allStarts, row, rows);
    Arrays.fill(allStarts, row + rows, allRows + 1, entries());
    int[] shifted = new int[entries()];
    Arrays.setAll(shifted, k -> indices[k] + column);
    return new SparseMatrix(allColumns, allStarts, shifted, values);
  }

  /** With some rows and their columns made 0. */
  SparseMatrix without(boolean[] held) {
    int[] newStarts = new int[rows + 1];
    int[] kept = new int[entries()];
    double[] keptValues = new double[entries()];
    int count = 0;
    for (int i = 0; i < rows; i++) {
      for (int k = starts[i]; k < starts[i + 1] && !held[i]; k++) {
        if (!held[indices[k]]) {
          kept[count] = indices[k];
          keptValues[count++] = values[k];
        }
      }
      newStarts[i + 1] = count;
    }
    return new SparseMatrix(columns, newStarts, kept, keptValues);
  }

  public double[] diagonal() {
    double[] diagonal = new double[rows];
    for (int i = 0; i < rows; i++) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        if (indices[k] == i) {
          diagonal[i] = values[k];
          break;
        }
      }
    }
    return diagonal;
  }

  /** The sum of the magnitudes in each row. */
  double[] magnitudes() {
    double[] sums = new double[rows];
    for (int i = 0; i < rows; i++) {
      double sum = 0;
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        sum += Math.abs(values[k]);
      }
      sums[i] = sum;
    }
    return sums;
  }

  /** The root of the sum of its entries' squares. */
  double norm() {
    return Vectors.norm(Arrays.copyOf(values, entries()));
  }

  boolean isDiagonal() {
    for (int i = 0; i < rows; i++) {
      int length = starts[i + 1] - starts[i];
      if (length > 1 || (length == 1 && indices[starts[i]] != i)) {
        return false;
      }
    }
    return rows == columns;
  }

  /** Whether it and its transpose do the same to a random vector, within rounding in each row. */
  public boolean isSymmetric() {
    if (rows != columns) {
      return false;
    }
    double[] x = Vectors.random(rows);
    double[] one = times(x);
    double[] other = transposedTimes(x);
    double[] magnitudes = magnitudes();
    return IntStream.range(0, rows)
        .allMatch(i -> Math.abs(one[i] - other[i]) <= 100 * ROUNDING * magnitudes[i]);
  }
}
