package io.kernelflux.dec.internal.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells from a matrix's terms whether it is definite, and makes a positive matrix that is like it,
 * for a preconditioner. For Helmholtz's equation that is the one with the other sign of k^2.
 */
final class Likeness {
  /** The terms that are symmetric and of one sign, or nearly so, each made positive. */
  private final List<Piece> definite = new ArrayList<>();

  private final List<Piece> diagonal = new ArrayList<>();
  private final List<Piece> others = new ArrayList<>();
  private final Set<Integer> signs = new HashSet<>();

  /**
   * 1 or -1 if a term is semidefinite, and else 0. A symmetric term whose diagonal has one sign is
   * taken for that: such terms are products B'WB. A mistake would cost only convergence.
   */
  static int signOf(Piece term) {
    if (term.row() != term.column() || !term.matrix().isSymmetric()) {
      return 0;
    }
    return Vectors.commonSign(term.matrix().diagonal()) * (int) Math.signum(term.factor());
  }

  /**
   * Whether a term is diffusion, given its {@link #signOf}. It need not be symmetric, as that of
   * {@code codiff(wedge(c, d(u)))} is not. It then takes constants to 0, and has about half of its
   * weight on the diagonal, where advection has next to none.
   */
  static boolean diffuses(Piece term, int sign) {
    SparseMatrix a = term.matrix();
    if (term.row() != term.column() || a.isDiagonal()) {
      return false;
    }
    if (sign != 0) {
      return true;
    }
    double weight = Arrays.stream(a.magnitudes()).sum();
    double[] ofConstant = a.times(Vectors.filled(a.columns(), 1));
    return Math.abs(Arrays.stream(a.diagonal()).sum()) > weight / 4
        && Arrays.stream(ofConstant).map(Math::abs).sum() <= SparseMatrix.ROUNDING * weight;
  }

  /** Adds a term, whose {@link #signOf} is given. */
  void add(Piece term, int sign) {
    if (term.row() == term.column() && term.matrix().isDiagonal()) {
      diagonal.add(term);
    } else if (sign != 0) {
      signs.add(sign);
      definite.add(new Piece(term.row(), term.column(), sign * term.factor(), term.matrix()));
    } else if (diffuses(term, sign)) {
      signs.add(0);
      definite.add(
          new Piece(term.row(), term.column(), Math.abs(term.factor()), network(term.matrix())));
    } else if (term.matrix().entries() > 0) {
      others.add(term);
    }
  }

  /** 1 or -1 if the sum of the terms is semidefinite, and else 0. */
  int sign(int size) {
    Set<Integer> all = new HashSet<>(signs);
    double[] entries = Piece.sum(diagonal, 1, size).diagonal();
    if (Arrays.stream(entries).anyMatch(entry -> entry != 0)) {
      all.add(Vectors.commonSign(entries));
    }
    return others.isEmpty() && all.size() == 1 ? all.iterator().next() : 0;
  }

  /** Other terms, such as advection, count only in the rows where they outweigh the rest. */
  SparseMatrix matrix(int size) {
    SparseMatrix sum = Piece.sum(definite, 1, size);
    SparseMatrix rough = Piece.sum(others, 1, size);
    double[] own = sum.diagonal();
    double[] mass = Piece.sum(diagonal, 1, size).magnitudes();
    double[] couplings = Vectors.plus(rough.magnitudes(), 1, rough.transposed().magnitudes());
    double[] added = Vectors.of(size, i -> Math.max(mass[i], couplings[i] / 4 - own[i]));
    return sum.plus(SparseMatrix.diagonal(added));
  }

  /** The positive matrix of a network whose conductances are those of some diffusion. */
  private static SparseMatrix network(SparseMatrix diffusion) {
    double half = Math.copySign(0.5, Arrays.stream(diffusion.diagonal()).sum());
    SparseMatrix symmetric = diffusion.plus(diffusion.transposed());
    RowBuilder rows = new RowBuilder(symmetric.rows, symmetric.rows);
    for (int i = 0; i < symmetric.rows; i++) {
      symmetric.forEachIn(
          i,
          (row, column, value) -> {
            double conductance = row == column ? 0 : Math.max(-half * value, 0);
            rows.add(column, -conductance);
            rows.add(row, conductance);
          });
      rows.endRow();
    }
    return rows.build();
  }
}
