package io.kernelflux.dec.internal.linear;

import java.util.List;

/**
 * A multiple of a matrix, at its place in a larger one. Multiplying is put off, since it copies.
 */
record Piece(int row, int column, double factor, SparseMatrix matrix) {
  /** The sum of some pieces, times a number. */
  static SparseMatrix sum(List<Piece> pieces, double factor, int size) {
    return pieces.stream()
        .map(
            each ->
                each.matrix.times(factor * each.factor).placed(each.row, each.column, size, size))
        .reduce(SparseMatrix.zero(size, size), SparseMatrix::plus);
  }

  Piece scaled(double[] factors) {
    return new Piece(row, column, factor, matrix.scaled(factors));
  }
}
