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
   *     preconditioner must be all ones
   */
  record Solve(Stencil matrix, Optional<Stencil> transposed) implements Op {}

  /** Arithmetic entry by entry. */
  enum Arithmetic implements Op {
    MULTIPLY("%s * %s", 0),
    DIVIDE("%s / %s", 2),
    ABS("fabs(%s)", 0),
    SQRT("sqrt(%s)", 2),
    EXP("exp(%s)", 10),
    /** 0 where the first operand is not, and elsewhere the second. */
    UNLESS("%s != 0 ? 0 : %s", 0);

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
