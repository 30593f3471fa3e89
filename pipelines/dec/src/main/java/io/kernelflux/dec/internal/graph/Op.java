package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;
import java.util.Optional;

/** What a {@link Node} does with its operands. */
public sealed interface Op {
  /** A buffer that the caller gives. Its label is for explanations, and never enters a kernel. */
  record Input(int slot, String label) implements Op {}

  /** The first element of a buffer that the caller gives, at every entry. */
  record Uniform(int slot, String label) implements Op {}

  /** A number at every entry. */
  record Constant(double value) implements Op {}

  /** A number that the caller gives with the buffers, at every entry. */
  record Parameter(int slot, String label) implements Op {}

  /** A linear combination of the operands. */
  record Sum(List<Double> coefficients) implements Op {}

  /** A linear operator on the operand. */
  record Apply(Stencil stencil) implements Op {}

  /** The operand, in a buffer of its own. Nothing is fused through it. */
  record Keep() implements Op {}

  /**
   * The x for which {@code matrix} times x is the first operand. The second is a diagonal
   * preconditioner: where it is 0, x is 0 and the equation is left out.
   *
   * @param transposed empty if the matrix is symmetric and positive definite. Otherwise the
   *     preconditioner must be 1 or 0
   */
  record Solve(Method method, Stencil matrix, Optional<Stencil> transposed) implements Op {
    /** What is solved, which decides the tolerance and the words of a failure. */
    public enum Method {
      POISSON(1),
      WHITNEY_STAR(2),
      GEOMETRIC_STAR(3);

      /** Stands for it in a kernel. None is 0. */
      public final int code;

      Method(int code) {
        this.code = code;
      }
    }
  }

  /**
   * The first operand, which is the mean of a Poisson source. Where its magnitude is above the
   * second operand, the problem has no solution, and the evaluation fails.
   */
  record Balance() implements Op {}

  /**
   * Stands in a rate for the sign with which a form is carried along a velocity, until the whole
   * rate is known. {@link Directions} replaces it.
   */
  record Direction(Node velocity, Node form) implements Op {}

  /** Arithmetic entry by entry. */
  enum Arithmetic implements Op {
    MULTIPLY("%s * %s", 0),
    DIVIDE("%s / %s", 2),
    ABS("fabs(%s)", 0),
    SQRT("sqrt(%s)", 2),
    EXP("exp(%s)", 10),
    /** 0 where the first operand is not, and elsewhere the second. */
    UNLESS("%s != 0 ? 0 : %s", 0),
    /** 1 where the first operand is above the second, and elsewhere 0. */
    ABOVE("%s > %s ? 1 : 0", 0);

    private final String code;
    private final int cost;

    Arithmetic(String code, int cost) {
      this.code = code;
      this.cost = cost;
    }

    /** In the kernel language. */
    public String code(List<String> operands) {
      return code.formatted(operands.toArray());
    }

    /** About how many reads from a cache take as long. */
    public int cost() {
      return cost;
    }
  }
}
