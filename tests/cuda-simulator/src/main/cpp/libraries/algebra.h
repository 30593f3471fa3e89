// Slow and plain factorizations of small matrices, in LAPACK's conventions. Complex numbers serve
// for real ones too.
#pragma once

#include <algorithm>
#include <complex>
#include <vector>

using Number = std::complex<double>;

struct Matrix {
  int rows, columns;
  std::vector<Number> elements = std::vector<Number>(size_t(rows) * columns);

  Number& operator()(int row, int column) { return elements[row + size_t(rows) * column]; }

  static Matrix identity(int rows, int columns) {
    Matrix result{rows, columns};
    for (int i = 0; i < columns; i++) result(i, i) = 1;
    return result;
  }

  // The inner product of two columns, from a row on.
  Number dot(int left, int right, int top = 0) {
    Number sum = 0;
    for (int i = top; i < rows; i++) sum += conj((*this)(i, left)) * (*this)(i, right);
    return sum;
  }
};

// Multiplies the target's columns, from the first on, by 1 - tau v v^H. The vector v is 1 at row j,
// and below that it is column j of the reflectors.
inline void reflect(Matrix& reflectors, int j, Number tau, Matrix& target, int first) {
  for (int column = first; column < target.columns; column++) {
    Number along = target(j, column);
    for (int i = j + 1; i < target.rows; i++) along += conj(reflectors(i, j)) * target(i, column);
    target(j, column) -= tau * along;
    for (int i = j + 1; i < target.rows; i++) target(i, column) -= tau * along * reflectors(i, j);
  }
}

// Leaves R in the upper triangle and the reflectors below it, and gives their factors.
inline Matrix triangulate(Matrix& a) {
  Matrix tau{std::min(a.rows, a.columns), 1};
  for (int j = 0; j < tau.rows; j++) {
    double beta = -std::copysign(std::sqrt(a.dot(j, j, j).real()), a(j, j).real());
    if (beta == 0) continue;
    tau(j, 0) = (beta - a(j, j)) / beta;
    for (int i = j + 1; i < a.rows; i++) a(i, j) /= a(j, j) - beta;
    a(j, j) = beta;
    reflect(a, j, conj(tau(j, 0)), a, j + 1);
  }
  return tau;
}

inline Matrix formQ(Matrix& reflectors, Matrix& tau) {
  Matrix q = Matrix::identity(reflectors.rows, reflectors.columns);
  for (int j = tau.rows - 1; j >= 0; j--) reflect(reflectors, j, tau(j, 0), q, j);
  return q;
}

// Jacobi's method: multiplies a by the unitary V that it gives, which makes a's columns orthogonal
// and puts the longest first.
inline Matrix orthogonalize(Matrix& a) {
  Matrix v = Matrix::identity(a.columns, a.columns);
  for (int sweep = 0, turns = 1; turns > 0 && sweep < 40; sweep++) {
    turns = 0;
    for (int p = 0; p < a.columns; p++) {
      for (int q = p + 1; q < a.columns; q++) {
        double first = a.dot(p, p).real(), second = a.dot(q, q).real();
        Number overlap = a.dot(p, q);
        if (first >= second && norm(overlap) <= 1e-30 * first * second) continue;
        double angle = std::atan2(2 * abs(overlap), first - second) / 2, cosine = std::cos(angle);
        Number sine = std::sin(angle) * (overlap == 0.0 ? 1 : overlap / abs(overlap));
        for (Matrix* x : {&a, &v}) {
          for (int i = 0; i < x->rows; i++) {
            Number left = (*x)(i, p), right = (*x)(i, q);
            (*x)(i, p) = cosine * left + conj(sine) * right;
            (*x)(i, q) = cosine * right - sine * left;
          }
        }
        turns++;
      }
    }
  }
  return v;
}
