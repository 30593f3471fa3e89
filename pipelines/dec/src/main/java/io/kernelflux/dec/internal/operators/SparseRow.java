package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Arrays;

/** One row of a sparse matrix while it is summed. Columns stay in order of first appearance. */
public final class SparseRow {
  /** Where each column was last put. It is never cleared: a stale place fails the check in add. */
  private final int[] places;

  private int[] columns = new int[16];
  private double[] weights = new double[16];
  private int size;

  public SparseRow(int columnCount) {
    places = new int[columnCount];
  }

  /** Makes this one row of a matrix. */
  public SparseRow set(Rows matrix, int row) {
    clear();
    matrix.addTo(this, row, 1);
    return this;
  }

  void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public int column(int place) {
    return columns[place];
  }

  public double weight(int place) {
    return weights[place];
  }

  /** The weight in a column that the row has. */
  double weightOf(int column) {
    return weights[places[column]];
  }

  /** The Euclidean norm of the weights. */
  double length() {
    double squares = 0;
    for (int i = 0; i < size; i++) {
      squares += weights[i] * weights[i];
    }
    return Math.sqrt(squares);
  }

  void add(int column, double weight) {
    int place = places[column];
    if (place < size && columns[place] == column) {
      weights[place] += weight;
      return;
    }
    if (size == columns.length) {
      columns = Arrays.copyOf(columns, 2 * size);
      weights = Arrays.copyOf(weights, 2 * size);
    }
    places[column] = size;
    columns[size] = column;
    weights[size++] = weight;
  }

  /** Adds to the three columns of a simplex's vector. */
  void add(int simplex, Vec weight) {
    add(3 * simplex, weight.x());
    add(3 * simplex + 1, weight.y());
    add(3 * simplex + 2, weight.z());
  }
}
