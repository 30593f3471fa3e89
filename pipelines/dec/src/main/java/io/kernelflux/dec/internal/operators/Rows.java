package io.kernelflux.dec.internal.operators;

import java.util.function.IntToDoubleFunction;

/** A sparse matrix that is never stored: it works a row out when asked. For one thread. */
@FunctionalInterface
public interface Rows {
  /** Adds {@code scale} times a row to a sum. */
  void addTo(SparseRow sum, int row, double scale);

  /** A diagonal matrix. Multiplying by it from the left only scales rows. */
  record Diagonal(IntToDoubleFunction entries) implements Rows {
    @Override
    public void addTo(SparseRow sum, int row, double scale) {
      sum.add(row, scale * entries.applyAsDouble(row));
    }

    @Override
    public Rows times(Rows right, int rightRows) {
      return (sum, row, scale) -> right.addTo(sum, row, scale * entries.applyAsDouble(row));
    }
  }

  /** The product with a matrix of so many rows. */
  default Rows times(Rows right, int rightRows) {
    SparseRow between = new SparseRow(rightRows);
    return (sum, row, scale) -> {
      between.clear();
      addTo(between, row, scale);
      for (int i = 0; i < between.size(); i++) {
        right.addTo(sum, between.column(i), between.weight(i));
      }
    };
  }
}
