package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.stabilizer.AlistOrder;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** Decides whether alists, which were read as columns first, were written rows first. */
final class Orientation {
  private Orientation() {}

  /** A matrix as one of the two orders has it. Only an alist differs between them. */
  private record View(BitMatrix matrix, boolean turned) {
    static View of(BitMatrix matrix, boolean rowsFirst) {
      return new View(matrix, rowsFirst && isAlist(matrix));
    }

    int rows() {
      return turned ? matrix.columns() : matrix.rows();
    }

    int columns() {
      return turned ? matrix.rows() : matrix.columns();
    }

    void forEachOne(BitMatrix.Visitor visitor) {
      matrix.forEachOne(turned ? (i, j) -> visitor.visit(j, i) : visitor);
    }
  }

  /** The code that one order gives. It fits if its columns make whole qubits. */
  private record Reading(boolean fits, boolean commutes, boolean isWide, int rows, int qubits) {
    static Reading ofHalves(View both) {
      int qubits = both.columns() / 2;
      boolean fits = qubits > 0 && both.columns() % 2 == 0;
      boolean commutes = fits && areOrthogonal(both, both, q -> (q + qubits) % (2 * qubits));
      return new Reading(fits, commutes, both.rows() <= both.columns(), both.rows(), qubits);
    }

    static Reading ofCss(View x, View z) {
      boolean fits = x.columns() > 0 && x.columns() == z.columns();
      boolean commutes = fits && areOrthogonal(x, z, IntUnaryOperator.identity());
      boolean isWide = fits && x.rows() <= x.columns() && z.rows() <= z.columns();
      return new Reading(fits, commutes, isWide, x.rows() + z.rows(), x.columns());
    }
  }

  /** Gives a matrix {@code [X|Z]} the right way round. */
  static BitMatrix ofHalves(BitMatrix matrix, AlistOrder order) {
    if (order != AlistOrder.AUTO || isSameEitherWay(matrix)) {
      return turned(matrix, order == AlistOrder.ROWS_FIRST);
    }
    Reading columnsFirst = Reading.ofHalves(View.of(matrix, false));
    return turned(matrix, choose(columnsFirst, Reading.ofHalves(View.of(matrix, true)), matrix));
  }

  /** Decides for a CSS pair, whose files are taken to have one order. */
  static boolean isRowsFirst(BitMatrix hx, BitMatrix hz, AlistOrder order) {
    if (order != AlistOrder.AUTO || (isSameEitherWay(hx) && isSameEitherWay(hz))) {
      return order == AlistOrder.ROWS_FIRST;
    }
    return choose(
        Reading.ofCss(View.of(hx, false), View.of(hz, false)),
        Reading.ofCss(View.of(hx, true), View.of(hz, true)),
        isAlist(hx) ? hx : hz);
  }

  static BitMatrix turned(BitMatrix matrix, boolean rowsFirst) {
    return View.of(matrix, rowsFirst).turned() ? matrix.transposed() : matrix;
  }

  /** Returns true for rows first. */
  private static boolean choose(Reading columnsFirst, Reading rowsFirst, BitMatrix alist) {
    if (columnsFirst.commutes() != rowsFirst.commutes()) {
      return rowsFirst.commutes();
    }
    // A gauge group commutes in neither order. Its shape may still leave only one.
    if (!columnsFirst.commutes() && (columnsFirst.isWide() || !rowsFirst.fits())) {
      return false;
    }
    if (!columnsFirst.fits()) {
      return true;
    }
    throw alist
        .origin()
        .error(
            "an alist may give its columns or its rows first, and here the checks commute in %s:"
                + " %,d rows on %,d qubits with columns first, and %,d on %,d with rows first."
                + " Choose with --alist columns-first or --alist rows-first, or in Java with"
                + " AlistOrder.",
            columnsFirst.commutes() ? "both orders" : "neither order",
            columnsFirst.rows(),
            columnsFirst.qubits(),
            rowsFirst.rows(),
            rowsFirst.qubits());
  }

  private static boolean isAlist(BitMatrix matrix) {
    return matrix.doubt() == BitMatrix.Doubt.ORIENTATION;
  }

  private static boolean isSameEitherWay(BitMatrix matrix) {
    return !isAlist(matrix) || matrix.isSymmetric();
  }

  /**
   * Whether each row of one matrix overlaps evenly with each of the other, whose columns are mapped
   * first. It tests 64 random sums of rows at once, and so errs with a probability of 2^-64.
   */
  private static boolean areOrthogonal(View left, View right, IntUnaryOperator partner) {
    long[] choices = new SplittableRandom().longs(left.rows()).toArray();
    long[] sums = new long[left.columns()];
    left.forEachOne((row, column) -> sums[column] ^= choices[row]);
    long[] overlaps = new long[right.rows()];
    right.forEachOne((row, column) -> overlaps[row] ^= sums[partner.applyAsInt(column)]);
    return Arrays.stream(overlaps).allMatch(overlap -> overlap == 0);
  }
}
