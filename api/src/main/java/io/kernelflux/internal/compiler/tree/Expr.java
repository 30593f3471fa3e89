package io.kernelflux.internal.compiler.tree;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A typed expression, with every conversion written out. Only the outermost operation of a
 * statement can have an effect, so the order in which a device evaluates operands cannot show.
 */
public sealed interface Expr {
  Type type();

  default List<Expr> operands() {
    return List.of();
  }

  /** How deep its operations nest. */
  default int height() {
    return 0;
  }

  /** Whether it, or any part of it, passes the test. */
  default boolean has(Predicate<Expr> test) {
    for (Expr operand : operands()) {
      if (operand.has(test)) {
        return true;
      }
    }
    return test.test(this);
  }

  /** Whether it can be evaluated at any time: it touches no array, and cannot fail. */
  default boolean isHarmless() {
    return !has(
        part ->
            part instanceof Call
                || (part instanceof Apply apply
                    && (apply.op().isAccess() || apply.isDivisionThatMayFail())));
  }

  /** The same operation on other operands. */
  default Expr withOperands(UnaryOperator<Expr> change) {
    List<Expr> changed = operands().stream().map(change).toList();
    if (this instanceof Apply apply) {
      return Apply.of(apply.op(), apply.type(), changed, apply.line());
    }
    return this instanceof Call call ? Call.of(call.helper(), changed) : this;
  }

  default void visit(Consumer<Expr> visitor) {
    for (Expr operand : operands()) {
      operand.visit(visitor);
    }
    visitor.accept(this);
  }

  /** A {@link Double} for a real type, and otherwise a {@link Long}: 1 for true. */
  record Const(Type type, Number value) implements Expr {
    public static Const of(int value) {
      return new Const(Type.INT, (long) value);
    }

    public static Const of(boolean value) {
      return new Const(Type.BOOLEAN, value ? 1L : 0L);
    }

    public long asLong() {
      return value.longValue();
    }
  }

  /** A scalar's value, or an array as an argument. */
  record Read(Variable variable) implements Expr {
    @Override
    public Type type() {
      return variable.type;
    }
  }

  /**
   * An operator or a built-in function. A fault in it is blamed on the line. That is negative or 0
   * if it can have none.
   */
  record Apply(Op op, Type type, List<Expr> operands, int line, int height) implements Expr {
    public static Apply of(Op op, Type type, List<Expr> operands, int line) {
      return new Apply(op, type, operands, line, above(operands));
    }

    /** An operation that the compiler adds, on operands of one type. It cannot fail. */
    public static Apply binary(Op op, Expr left, Expr right) {
      Type type = op.form == Op.Form.COMPARISON ? Type.BOOLEAN : left.type();
      return of(op, type, List.of(left, right), 0);
    }

    public static Apply cast(Type type, Expr value) {
      return of(Op.CAST, type, List.of(value), 0);
    }

    public Expr operand(int index) {
      return operands.get(index);
    }

    /** The array of an {@linkplain Op#isAccess access}. */
    public Variable array() {
      return ((Read) operands.get(0)).variable();
    }

    public boolean isDivisionThatMayFail() {
      return (op == Op.DIVIDE || op == Op.REMAINDER)
          && type.isInteger()
          && !(operand(1) instanceof Const divisor && divisor.asLong() > 0);
    }
  }

  /** A call of a helper that is not inlined. */
  record Call(Helper helper, List<Expr> operands, int height) implements Expr {
    public static Call of(Helper helper, List<Expr> arguments) {
      return new Call(helper, arguments, above(arguments));
    }

    @Override
    public Type type() {
      return helper.result().type;
    }
  }

  private static int above(List<Expr> operands) {
    int height = 0;
    for (Expr operand : operands) {
      height = Math.max(height, operand.height());
    }
    return height + 1;
  }
}
