package io.kernelflux.dec.internal.linear;

import static io.kernelflux.ConstantArray.withoutCopy;
import static io.kernelflux.ElementType.DOUBLE;

import io.kernelflux.ConstantArray;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Domain;
import java.util.Optional;

/**
 * A matrix with all that a solver needs of it. Immutable, and tied to no device.
 *
 * @param transposed present for {@link Krylov#LSQR}
 * @param scaling the weight of each row in the norm of a residual, and without multigrid the
 *     preconditioner. Where it is 0, the unknown is 0 and the equation is left out
 * @param fields present if the solver takes and gives other vectors than the matrix's own
 */
public record LinearSystem(
    Krylov krylov,
    SparseTable matrix,
    Optional<SparseTable> transposed,
    ConstantArray<double[]> scaling,
    Optional<Multigrid> multigrid,
    Optional<Fields> fields) {

  /** The methods, of which each suits a wider class of matrices than the one before. */
  public enum Krylov {
    /** For symmetric, positive semidefinite matrices. */
    CONJUGATE_GRADIENTS("conjugate gradients"),
    /** For symmetric matrices. */
    MINRES("MINRES"),
    /** For any. Unlike BiCGStab and restarted GMRES, it neither breaks down nor stalls. */
    LSQR("LSQR");

    private final String title;

    Krylov(String title) {
      this.title = title;
    }
  }

  /** What makes the right-hand side of fields' values, and fields' values of the solution. */
  public record Fields(SparseTable test, SparseTable trial) {}

  /** The system of a solve inside an expression. */
  public static LinearSystem of(Op.Solve solve, Domain domain) {
    SparseMatrix matrix = SparseMatrix.of(solve.matrix(), domain);
    return switch (solve.method()) {
      case GEOMETRIC_STAR -> of(Krylov.LSQR, matrix, SparseMatrix.identity(matrix.rows), false);
      default ->
          of(Krylov.CONJUGATE_GRADIENTS, matrix, matrix, solve.method() == Op.Solve.Method.POISSON);
    };
  }

  /**
   * A system with a preconditioner.
   *
   * @param likeness a positive matrix like it, which the preconditioner roughly inverts
   * @param isScalar whether the unknowns are the values of functions, which suits multigrid
   */
  static LinearSystem of(
      Krylov krylov, SparseMatrix matrix, SparseMatrix likeness, boolean isScalar) {
    SparseTable table = new SparseTable(matrix);
    Optional<Multigrid> multigrid = Optional.empty();
    if (isScalar) {
      SparseTable finest = likeness.equals(matrix) ? table : new SparseTable(likeness);
      multigrid = Optional.of(Multigrid.of(likeness, finest)).filter(m -> m.levels().size() > 1);
    }
    return new LinearSystem(
        krylov,
        table,
        krylov == Krylov.LSQR
            ? Optional.of(new SparseTable(matrix.transposed()))
            : Optional.empty(),
        multigrid
            .map(hierarchy -> hierarchy.levels().get(0).scaling())
            .orElseGet(() -> withoutCopy(DOUBLE, Vectors.inverseMagnitudes(likeness.diagonal()))),
        multigrid,
        Optional.empty());
  }

  LinearSystem between(SparseMatrix test, SparseMatrix trial) {
    Fields maps = new Fields(new SparseTable(test), new SparseTable(trial));
    return new LinearSystem(krylov, matrix, transposed, scaling, multigrid, Optional.of(maps));
  }

  public int rows() {
    return matrix.rows();
  }

  /** Such as "conjugate gradients with multigrid". */
  public String method() {
    return krylov.title + (multigrid.isPresent() ? " with multigrid" : " with Jacobi scaling");
  }
}
