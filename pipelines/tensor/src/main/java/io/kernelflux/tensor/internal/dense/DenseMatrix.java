package io.kernelflux.tensor.internal.dense;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A column-major matrix of real or complex doubles, which may have no rows or no columns. Only
 * {@link #set} and LAPACK change one, and only while it is being made.
 */
public final class DenseMatrix {
  public final int rows;
  public final int columns;
  public final boolean complex;

  /** A complex element is two of these. */
  final double[] numbers;

  /** Zeros. */
  public DenseMatrix(int rows, int columns, boolean complex) {
    this.rows = rows;
    this.columns = columns;
    this.complex = complex;
    ScalarType type = complex ? ScalarType.COMPLEX128 : ScalarType.FLOAT64;
    this.numbers = new double[Sizes.numbersOnHeap((double) rows * columns, type)];
  }

  /** Takes over the numbers of some columns, each with at least one row. */
  DenseMatrix(int rows, boolean complex, double[] numbers) {
    this.rows = rows;
    this.columns = numbers.length / rows / (complex ? 2 : 1);
    this.complex = complex;
    this.numbers = numbers;
  }

  /** A copy of the matrix that starts at this element of some flat data. */
  public static DenseMatrix read(Numbers data, int start, int rows, int columns) {
    DenseMatrix matrix = new DenseMatrix(rows, columns, data.type().isComplex());
    int first = matrix.parts() * start;
    if (data.array() instanceof double[] doubles) {
      System.arraycopy(doubles, first, matrix.numbers, 0, matrix.numbers.length);
    } else {
      Arrays.setAll(matrix.numbers, i -> data.get(first + i));
    }
    return matrix;
  }

  public static DenseMatrix diagonal(double... values) {
    DenseMatrix matrix = new DenseMatrix(values.length, values.length, false);
    for (int i = 0; i < values.length; i++) {
      matrix.numbers[i + values.length * i] = values[i];
    }
    return matrix;
  }

  public static DenseMatrix identity(int size, boolean complex) {
    DenseMatrix matrix = new DenseMatrix(size, size, complex);
    for (int i = 0; i < size; i++) {
      matrix.set(i, i, Complex.ONE);
    }
    return matrix;
  }

  /** Copies this to an element of a {@code double[]} or {@code float[]} of as many parts. */
  public void write(Object array, int start) {
    int first = parts() * start;
    if (array instanceof float[] floats) {
      for (int i = 0; i < numbers.length; i++) {
        floats[first + i] = (float) numbers[i];
      }
    } else {
      System.arraycopy(numbers, 0, array, first, numbers.length);
    }
  }

  public boolean isEmpty() {
    return numbers.length == 0;
  }

  /** The largest magnitude of a real or an imaginary part, or NaN if there is one. */
  public double largest() {
    // As integers, the magnitudes keep their order and NaN comes last. Their maximum is quicker.
    long largest = 0;
    for (double number : numbers) {
      largest = Math.max(largest, Double.doubleToRawLongBits(number) & Long.MAX_VALUE);
    }
    return Double.longBitsToDouble(largest);
  }

  /** This matrix itself, unless it is real and asked to be complex or the reverse. */
  public DenseMatrix withComplex(boolean wanted) {
    if (wanted == complex) {
      return this;
    }
    DenseMatrix result = new DenseMatrix(rows, columns, wanted);
    for (int i = 0; i < rows * columns; i++) {
      result.numbers[result.parts() * i] = numbers[parts() * i];
    }
    return result;
  }

  /** A copy of the rows and columns from the first of each pair, up to the second. */
  public DenseMatrix part(int top, int bottom, int left, int right) {
    DenseMatrix part = new DenseMatrix(bottom - top, right - left, complex);
    int length = parts() * part.rows;
    for (int column = 0; column < part.columns; column++) {
      System.arraycopy(numbers, index(top, left + column), part.numbers, length * column, length);
    }
    return part;
  }

  /** A copy of these columns. */
  public DenseMatrix select(int... chosen) {
    DenseMatrix part = new DenseMatrix(rows, chosen.length, complex);
    for (int k = 0; k < chosen.length; k++) {
      System.arraycopy(numbers, index(0, chosen[k]), part.numbers, index(0, k), parts() * rows);
    }
    return part;
  }

  public DenseMatrix adjoint() {
    DenseMatrix adjoint = new DenseMatrix(/* rows= */ columns, /* columns= */ rows, complex);
    for (int column = 0; column < columns; column++) {
      for (int row = 0; row < rows; row++) {
        int from = index(row, column);
        int to = parts() * (column + columns * row);
        adjoint.numbers[to] = numbers[from];
        if (complex) {
          adjoint.numbers[to + 1] = -numbers[from + 1];
        }
      }
    }
    return adjoint;
  }

  /** Adds a multiple of a matrix of the same shape and kind, in a new one. */
  public DenseMatrix plus(double factor, DenseMatrix other) {
    DenseMatrix sum = new DenseMatrix(rows, columns, complex);
    Arrays.setAll(sum.numbers, i -> numbers[i] + factor * other.numbers[i]);
    return sum;
  }

  public DenseMatrix times(DenseMatrix other) {
    DenseMatrix product = new DenseMatrix(rows, other.columns, complex || other.complex);
    if (columns > 0) {
      Gemm.multiply(
          rows,
          other.columns,
          columns,
          Complex.ONE,
          window(),
          other.window(),
          Complex.ZERO,
          product.window());
    }
    return product;
  }

  /** Each column times its own factor, which must be real if this matrix is. */
  public DenseMatrix timesColumns(IntFunction<Complex> factors) {
    DenseMatrix product = new DenseMatrix(rows, columns, complex);
    for (int column = 0; column < columns; column++) {
      Complex factor = factors.apply(column);
      for (int row = 0; row < rows; row++) {
        product.set(row, column, get(row, column).times(factor));
      }
    }
    return product;
  }

  /** The largest sum of the magnitudes in a column. */
  double oneNorm() {
    double largest = 0;
    for (int column = 0; column < columns; column++) {
      double sum = 0;
      for (int row = 0; row < rows; row++) {
        sum += complex ? get(row, column).abs() : Math.abs(numbers[index(row, column)]);
      }
      largest = Math.max(largest, sum);
    }
    return largest;
  }

  DenseMatrix copy() {
    return part(0, rows, 0, columns);
  }

  Complex get(int row, int column) {
    int index = index(row, column);
    return new Complex(numbers[index], complex ? numbers[index + 1] : 0);
  }

  void set(int row, int column, Complex value) {
    int index = index(row, column);
    numbers[index] = value.re();
    if (complex) {
      numbers[index + 1] = value.im();
    }
  }

  private int parts() {
    return complex ? 2 : 1;
  }

  private int index(int row, int column) {
    return parts() * (row + rows * column);
  }

  private Window window() {
    return new Window(numbers, parts(), 0, rows);
  }
}
