package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.operators.Stencil;
import java.util.List;

/** What a {@link Node} does with its operands. */
public sealed interface Op {
  /** A buffer that the caller gives. Its label is for explanations, and never enters a kernel. */
  record Input(int slot, String label) implements Op {}

  /** The operand, which has one entry, at every entry. */
  record Broadcast() implements Op {}

  /** A number at every entry. */
  record Constant(double value) implements Op {}

  /** A number that the caller gives with the buffers, at every entry. */
  record Parameter(int slot, String label) implements Op {}

  /** A linear combination of the operands. */
  record Sum(List<Double> coefficients) implements Op {}

  /** A linear operator on the operand. */
  record Apply(Stencil stencil) implements Op {}

  /**
   * Whitney's star of the second operand, a primal k-form, with each cell's part multiplied by the
   * first operand. {@link Materials#expand} replaces it before kernels are written.
   */
  record CellStar(int k, int meshDimension) implements Op {}

  /** The operand, in a buffer of its own. Nothing is fused through it. */
  record Keep() implements Op {}

  /**
   * The x for which {@code matrix} times x is the first operand. A second operand is a mask: where
   * it is not 0, x is 0 and the equation is left out.
   */
  record Solve(Method method, Stencil matrix) implements Op {
    /** What is solved, which decides the tolerance and the words of a failure. */
    public enum Method {
      POISSON(1),
      WHITNEY_STAR(2),
      GEOMETRIC_STAR(3),
      EQUATION(4);

      /** Stands for it in a kernel. None is 0. */
      public final int code;

      Method(int code) {
        this.code = code;
      }

      public boolean isStar() {
        return this == WHITNEY_STAR || this == GEOMETRIC_STAR;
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

  /** Each entry combines an equal share of the operand's entries, always in the same order. */
  enum Reduce implements Op {
    SUM("0", "%s + %s"),
    MIN("INFINITY", "min(%s, %s)"),
    MAX("-INFINITY", "max(%s, %s)");

    private final String ofNothing;
    private final String step;

    Reduce(String ofNothing, String step) {
      this.ofNothing = ofNothing;
      this.step = step;
    }

    /** The result for no entries, in the kernel language. */
    public String ofNothing() {
      return ofNothing;
    }

    /** The result so far with one more entry, in the kernel language. */
    public String code(String soFar, String entry) {
      return step.formatted(soFar, entry);
    }
  }

  /** Arithmetic entry by entry. A comparison gives 1 or 0. */
  enum Arithmetic implements Op {
    MULTIPLY("%s * %s", 0),
    DIVIDE("%s / %s", 2),
    POW("pow(%s, %s)", 20),
    ABS("fabs(%s)", 0),
    SQRT("sqrt(%s)", 2),
    EXP("exp(%s)", 10),
    LOG("log(%s)", 10),
    SIN("sin(%s)", 10),
    COS("cos(%s)", 10),
    TAN("tan(%s)", 10),
    TANH("tanh(%s)", 10),
    ATAN2("atan2(%s, %s)", 20),
    MIN("min(%s, %s)", 0),
    MAX("max(%s, %s)", 0),
    /** 0 where the first operand is not, and elsewhere the second. */
    UNLESS("%s != 0 ? 0 : %s", 0),
    ABOVE("%s > %s ? 1 : 0", 0),
    AT_LEAST("%s >= %s ? 1 : 0", 0),
    EQUAL("%s == %s ? 1 : 0", 0),
    UNEQUAL("%s != %s ? 1 : 0", 0);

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

    /** Its value for plain numbers. */
    double of(double... x) {
      return switch (this) {
        case MULTIPLY -> x[0] * x[1];
        case DIVIDE -> x[0] / x[1];
        case POW -> Math.pow(x[0], x[1]);
        case ABS -> Math.abs(x[0]);
        case SQRT -> Math.sqrt(x[0]);
        case EXP -> Math.exp(x[0]);
        case LOG -> Math.log(x[0]);
        case SIN -> Math.sin(x[0]);
        case COS -> Math.cos(x[0]);
        case TAN -> Math.tan(x[0]);
        case TANH -> Math.tanh(x[0]);
        case ATAN2 -> Math.atan2(x[0], x[1]);
        case MIN -> Math.min(x[0], x[1]);
        case MAX -> Math.max(x[0], x[1]);
        case UNLESS -> x[0] != 0 ? 0 : x[1];
        case ABOVE -> x[0] > x[1] ? 1 : 0;
        case AT_LEAST -> x[0] >= x[1] ? 1 : 0;
        case EQUAL -> x[0] == x[1] ? 1 : 0;
        case UNEQUAL -> x[0] != x[1] ? 1 : 0;
      };
    }
  }
}
