package io.kernelflux.internal.compiler.tree;

import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import org.jspecify.annotations.Nullable;

/** Works out operations on constants, with the results that a device would give. */
public final class Folding {
  private Folding() {}

  /** The operation's value if that is known now, or else the operation. */
  public static Expr fold(Apply apply) {
    Op op = apply.op();
    if (!(apply.operand(0) instanceof Const first)) {
      return apply;
    }
    if (op == Op.SELECT) {
      return apply.operand(first.asLong() != 0 ? 1 : 2);
    }
    if (op.form == Op.Form.LOGICAL) {
      return (first.asLong() != 0) == (op == Op.BOTH) ? apply.operand(1) : first;
    }
    Number value = null;
    if (apply.operands().size() == 1) {
      value = unary(op, first, apply.type());
    } else if (apply.operand(1) instanceof Const second) {
      value =
          first.type().isReal()
              ? ofReals(op, first.value().doubleValue(), second.value().doubleValue())
              : ofIntegers(
                  op, first.asLong(), second.asLong(), first.type() == Type.LONG ? 64 : 32);
    }
    return value == null ? apply : as(apply.type(), value);
  }

  /** Java's cast. A float's sum, product or quotient is the double's, rounded. */
  public static Const as(Type type, Number value) {
    return switch (type) {
      case BYTE -> new Const(type, (long) (byte) value.intValue());
      case SHORT -> new Const(type, (long) (short) value.intValue());
      case INT -> new Const(type, (long) value.intValue());
      case FLOAT -> new Const(type, (double) value.floatValue());
      case DOUBLE -> new Const(type, value.doubleValue());
      default -> new Const(type, value.longValue());
    };
  }

  private static @Nullable Number unary(Op op, Const x, Type type) {
    return switch (op) {
      case CAST -> type == Type.BITS ? null : x.value();
      case NOT -> 1 - x.asLong();
      case NEGATE ->
          x.type().isReal() ? (Number) (-x.value().doubleValue()) : (Number) (-x.asLong());
      default -> null;
    };
  }

  private static @Nullable Number ofIntegers(Op op, long x, long y, int bits) {
    int by = (int) y & (bits - 1);
    return switch (op) {
      case ADD -> x + y;
      case SUBTRACT -> x - y;
      case MULTIPLY -> x * y;
      case DIVIDE -> y == 0 ? null : x / y;
      case REMAINDER -> y == 0 ? null : x % y;
      case AND -> x & y;
      case OR -> x | y;
      case XOR -> x ^ y;
      case SHIFT_LEFT -> x << by;
      case SHIFT_RIGHT -> x >> by;
      case SHIFT_UNSIGNED -> (x & (-1L >>> (64 - bits))) >>> by;
      case MIN -> Math.min(x, y);
      case MAX -> Math.max(x, y);
      default -> compared(op, x < y, x == y, x > y);
    };
  }

  private static @Nullable Number ofReals(Op op, double x, double y) {
    return switch (op) {
      case ADD -> x + y;
      case SUBTRACT -> x - y;
      case MULTIPLY -> x * y;
      case DIVIDE -> x / y;
      default -> compared(op, x < y, x == y, x > y);
    };
  }

  private static @Nullable Number compared(Op op, boolean less, boolean equal, boolean greater) {
    if (op.form != Op.Form.COMPARISON) {
      return null;
    }
    boolean holds =
        switch (op) {
          case LESS -> less;
          case AT_MOST -> less || equal;
          case GREATER -> greater;
          case AT_LEAST -> greater || equal;
          case EQUAL -> equal;
          default -> !equal;
        };
    return holds ? 1 : 0;
  }
}
