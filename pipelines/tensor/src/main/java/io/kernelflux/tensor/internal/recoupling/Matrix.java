package io.kernelflux.tensor.internal.recoupling;

import io.kernelflux.tensor.Complex;
import java.util.Arrays;

/**
 * Compressed sparse rows of complex coefficients: a row for each target, a column for each source.
 */
public final class Matrix {
  public static final Matrix ONE = of(Complex.ONE);

  /** What a term takes here, in a plan's tables, and in their copies while they grow. */
  public static final int BYTES_PER_TERM = 48;

  private final int[] starts;
  private final int[] columns;

  /** Real and imaginary parts side by side. */
  private final double[] values;

  private Matrix(int[] starts, int[] columns, double[] values) {
    this.starts = starts;
    this.columns = columns;
    this.values = values;
  }

  public static Matrix of(Complex value) {
    return new Matrix(new int[] {0, 1}, new int[1], new double[] {value.re(), value.im()});
  }

  public int rows() {
    return starts.length - 1;
  }

  public int terms() {
    return starts[rows()];
  }

  /** The first term of a row, and the end of those of the row before. */
  public int start(int row) {
    return starts[row];
  }

  public int column(int term) {
    return columns[term];
  }

  public double re(int term) {
    return values[2 * term];
  }

  public double im(int term) {
    return values[2 * term + 1];
  }

  /** The Kronecker product of square matrices, in which this one's index runs fastest. */
  public Matrix times(Matrix slower) {
    if (isOne() || slower.isOne()) {
      return isOne() ? slower : this;
    }
    Builder product = new Builder(rows() * slower.rows(), terms() * slower.terms());
    for (int outer = 0; outer < slower.rows(); outer++) {
      for (int inner = 0; inner < rows(); inner++) {
        for (int s = slower.start(outer); s < slower.start(outer + 1); s++) {
          for (int t = start(inner); t < start(inner + 1); t++) {
            product.add(
                column(t) + rows() * slower.column(s),
                re(t) * slower.re(s) - im(t) * slower.im(s),
                re(t) * slower.im(s) + im(t) * slower.re(s));
          }
        }
        product.endRow();
      }
    }
    return product.build();
  }

  long bytes() {
    return 80 + 4L * starts.length + 20L * columns.length;
  }

  private boolean isOne() {
    return rows() == 1 && terms() == 1 && re(0) == 1 && im(0) == 0;
  }

  /** Takes the terms row by row. */
  public static final class Builder {
    private final int[] starts;
    private final int[] columns;
    private final double[] values;
    private int rows;
    private int terms;

    public Builder(int rows, int maxTerms) {
      starts = new int[rows + 1];
      columns = new int[maxTerms];
      values = new double[2 * maxTerms];
    }

    public void add(int column, double re, double im) {
      columns[terms] = column;
      values[2 * terms] = re;
      values[2 * terms++ + 1] = im;
    }

    public void endRow() {
      starts[++rows] = terms;
    }

    public Matrix build() {
      return terms == columns.length
          ? new Matrix(starts, columns, values)
          : new Matrix(starts, Arrays.copyOf(columns, terms), Arrays.copyOf(values, 2 * terms));
    }
  }
}
