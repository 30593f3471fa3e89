package io.kernelflux.tensor.internal;

import io.kernelflux.tensor.Complex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A linear map in a Krylov basis, on the host. Column j holds the coefficients of basis vector j's
 * image, of which the last is real and belongs to the next vector.
 */
public final class Hessenberg {
  /** With a norm of 1 at most, the Taylor series has then converged. */
  private static final int TAYLOR_TERMS = 20;

  private static final int INVERSE_ITERATIONS = 3;

  /** A vector of the basis, as its coefficients, and an estimate of its error. */
  public record Solution(List<Complex> coefficients, double error) {}

  private final List<Complex[]> columns = new ArrayList<>();

  /** The norm of a vector of the basis. */
  public static double length(List<Complex> coefficients) {
    return coefficients.stream().mapToDouble(Complex::abs).reduce(0, Math::hypot);
  }

  public void add(Complex[] column) {
    columns.add(column);
  }

  public int size() {
    return columns.size();
  }

  /** The largest sum of a column's magnitudes, which bounds the eigenvalues. */
  public double norm() {
    return norm(Complex.ZERO);
  }

  /** The same, about the first element, which an exponential splits off as a factor. */
  public double spread() {
    return norm(columns.get(0)[0]);
  }

  /** How far the first element and the last column are from what a Hermitian map would give. */
  public double lackOfSymmetry() {
    int last = size() - 1;
    Complex[] column = columns.get(last);
    double sum = Math.max(Math.abs(columns.get(0)[0].im()), Math.abs(column[last].im()));
    for (int i = 0; i < last; i++) {
      sum += column[i].plus(new Complex(i == last - 1 ? -below(i) : 0, 0)).abs();
    }
    return sum;
  }

  /** For a Hermitian map: its least eigenvalue, by bisection. */
  public double lowestEigenvalue() {
    double low = -norm();
    double high = diagonal(0);
    for (int bit = 0; bit < Long.SIZE; bit++) {
      double middle = (low + high) / 2;
      if (Arrays.stream(pivots(middle, 1)).allMatch(pivot -> pivot > 0)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /** The eigenvector of {@link #lowestEigenvalue}, by inverse iteration, and its residual. */
  public Solution lowestEigenvector() {
    int n = size();
    double unit = Math.max(norm(), Double.MIN_NORMAL);
    double[] pivots = pivots(lowestEigenvalue() - 4 * Math.ulp(unit), unit);
    // The off-diagonal is positive, so the eigenvector's signs alternate too.
    double[] x = IntStream.range(0, n).mapToDouble(i -> i % 2 == 0 ? 1 : -1).toArray();
    for (int round = 0; round < INVERSE_ITERATIONS; round++) {
      for (int i = 1; i < n; i++) {
        x[i] -= below(i - 1) / unit / pivots[i - 1] * x[i - 1];
      }
      for (int i = n - 1; i >= 0; i--) {
        x[i] = (x[i] - (i == n - 1 ? 0 : below(i) / unit * x[i + 1])) / pivots[i];
      }
      double length = Arrays.stream(x).reduce(0, Math::hypot);
      Arrays.setAll(x, i -> x[i] / length);
    }
    return new Solution(
        Arrays.stream(x).mapToObj(each -> new Complex(each, 0)).toList(),
        Math.abs(below(n - 1) * x[n - 1]));
  }

  /**
   * The exponential of this matrix times a factor, applied to the first basis vector. Its error is
   * what leaks into the next vector, over its norm. It takes a step for each unit of the factor
   * times {@link #spread}.
   */
  public Solution exponential(Complex factor) {
    Complex shift = columns.get(0)[0];
    int steps = 1 + (int) (factor.abs() * spread());
    Complex[] sum = new Complex[size() + 1];
    Arrays.setAll(sum, i -> i == 0 ? Complex.ONE : Complex.ZERO);
    for (int step = 0; step < steps; step++) {
      Complex[] term = sum;
      for (int k = 1; k <= TAYLOR_TERMS; k++) {
        term = times(term, shift, factor.times(1.0 / steps / k));
        for (int i = 0; i < sum.length; i++) {
          sum[i] = sum[i].plus(term[i]);
        }
      }
    }
    List<Complex> inBasis = List.of(sum).subList(0, size());
    Complex exponent = factor.times(shift);
    Complex scale = Complex.phase(exponent.im()).times(Math.exp(exponent.re()));
    return new Solution(
        inBasis.stream().map(scale::times).toList(), sum[size()].abs() / length(inBasis));
  }

  /** {@code factor * (this - shift) * x}, with the row of the next vector. */
  private Complex[] times(Complex[] x, Complex shift, Complex factor) {
    Complex[] product = new Complex[x.length];
    Arrays.fill(product, Complex.ZERO);
    for (int j = 0; j < size(); j++) {
      Complex weight = x[j].times(factor);
      for (int i = 0; i <= j + 1; i++) {
        product[i] = product[i].plus(shifted(i, j, shift).times(weight));
      }
    }
    return product;
  }

  /** The diagonal of the LDLᵀ factorization of {@code (this - shift) / unit}. */
  private double[] pivots(double shift, double unit) {
    double[] pivots = new double[size()];
    for (int i = 0; i < pivots.length; i++) {
      double beside = i == 0 ? 0 : below(i - 1) / unit;
      pivots[i] = (diagonal(i) - shift) / unit - (i == 0 ? 0 : beside / pivots[i - 1] * beside);
    }
    return pivots;
  }

  private double norm(Complex shift) {
    return IntStream.range(0, size())
        .mapToDouble(
            j -> IntStream.rangeClosed(0, j + 1).mapToDouble(i -> shifted(i, j, shift).abs()).sum())
        .max()
        .orElse(0);
  }

  private Complex shifted(int row, int column, Complex shift) {
    Complex element = columns.get(column)[row];
    return row == column ? element.plus(shift.times(-1)) : element;
  }

  private double diagonal(int column) {
    return columns.get(column)[column].re();
  }

  private double below(int column) {
    return columns.get(column)[column + 1].re();
  }
}
