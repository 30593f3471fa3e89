package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Folding;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The rules of types: what converts to what, and what each operator takes and gives. */
final class Operators {
  private final Code code;

  /** Index kernels narrow a value only by a cast, as in Java. Group kernels need none, as in C. */
  private final boolean indexed;

  /** Literals such as {@code 0xffffffff}, which C widens with zeros and Java with ones. */
  final Set<Expr> doubtful = Collections.newSetFromMap(new IdentityHashMap<>(0));

  Operators(Code code, boolean indexed) {
    this.code = code;
    this.indexed = indexed;
  }

  /** Makes the operation, from operands that have the right types. */
  Expr apply(Op op, Type type, List<Expr> operands, Token at) {
    boolean isWide = type == Type.BITS || op == Op.STORE_BITS;
    List<Expr> ready = new ArrayList<>();
    for (Expr operand : operands) {
      // Each part of a bits512 evaluates the scalar operands again.
      ready.add(
          isWide && operand.type() != Type.BITS ? code.simple(operand) : code.shallow(operand));
    }
    return Folding.fold(Apply.of(op, type, ready, at.line()));
  }

  Expr binary(Op op, Expr left, Expr right, Token at) {
    Type x = value(left, at).type();
    Type y = value(right, at).type();
    if (op.form == Op.Form.SHIFT) {
      Expr shifted = x == Type.BITS && op != Op.SHIFT_RIGHT ? left : integer(left, at);
      return apply(
          op, shifted.type(), List.of(shifted, cast(integer(right, at), Type.INT, at)), at);
    }
    boolean isBitwise = op.form == Op.Form.BITWISE;
    Type common;
    if (x == Type.BOOLEAN
        && y == Type.BOOLEAN
        && (isBitwise || op == Op.EQUAL || op == Op.UNEQUAL)) {
      common = Type.BOOLEAN;
    } else if ((isBitwise || op == Op.ADD || op == Op.SUBTRACT)
        && (x == Type.BITS || y == Type.BITS)) {
      common = Type.BITS;
    } else if (isBitwise) {
      common = integer(left, at).type().widenedTo(integer(right, at).type());
    } else {
      common = number(left, at).type().widenedTo(number(right, at).type());
    }
    Type result = op.form == Op.Form.COMPARISON ? Type.BOOLEAN : common;
    return apply(op, result, List.of(cast(left, common, at), cast(right, common, at)), at);
  }

  Expr unary(Token sign, Expr operand) {
    return switch (sign.text()) {
      case "+" -> number(operand, sign);
      case "-" -> {
        Expr number = number(operand, sign);
        yield apply(Op.NEGATE, number.type(), List.of(number), sign);
      }
      case "!" -> apply(Op.NOT, Type.BOOLEAN, List.of(cast(operand, Type.BOOLEAN, sign)), sign);
      default -> binary(Op.XOR, operand, Const.of(-1), sign);
    };
  }

  /** {@code &&} or {@code ||}. */
  Expr logical(Op op, Expr left, Code.Part right, Token at) {
    Expr first = code.shallow(cast(left, Type.BOOLEAN, at));
    if (right.statements().isEmpty()) {
      return Folding.fold(Apply.of(op, Type.BOOLEAN, List.of(first, right.value()), at.line()));
    }
    Code.Part settled = new Code.Part(List.of(), Const.of(op == Op.EITHER));
    return op == Op.BOTH ? select(first, right, settled, at) : select(first, settled, right, at);
  }

  Expr select(Expr condition, Code.Part yes, Code.Part no, Token at) {
    Type x = value(yes.value(), at).type();
    Type y = value(no.value(), at).type();
    Type type = x == y ? x : x.widenedTo(y).widenedTo(Type.INT);
    Code.Part first = converted(yes, type, at);
    Code.Part second = converted(no, type, at);
    if (first.statements().isEmpty() && second.statements().isEmpty() && type != Type.BITS) {
      return Folding.fold(
          Apply.of(Op.SELECT, type, List.of(condition, first.value(), second.value()), at.line()));
    }
    Variable chosen = Variable.scalar("chosen", type, false);
    code.addIf(condition, assigning(chosen, first), assigning(chosen, second));
    return new Read(chosen);
  }

  /** Converts for an assignment, an argument or a result. */
  Expr convert(Expr expression, Type type, Token at) {
    Type from = value(expression, at).type();
    boolean narrows = from.isNumber() && type.isNumber() && from.compareTo(type) > 0;
    boolean isHarmless =
        expression instanceof Const known
            && (type.isReal() || Folding.as(type, known.value()).value().equals(known.value()));
    if (indexed && narrows && !isHarmless) {
      throw at.error(
          "this %s would lose precision as %s. If that is meant, cast it: (%2$s)."
              .formatted(from, type));
    }
    // Once it is declared to be an int, a doubtful literal is negative in C too.
    Expr converted = cast(expression, type, at);
    return converted instanceof Const known ? Folding.as(type, known.value()) : converted;
  }

  Expr cast(Expr expression, Type type, Token at) {
    Type from = value(expression, at).type();
    if (from == type) {
      return expression;
    }
    if (from == Type.BITS || type == Type.VOID || (type == Type.BITS && from.isReal())) {
      throw at.error("%s cannot be converted to %s.".formatted(from, type));
    }
    if (!indexed && type.compareTo(Type.INT) > 0 && doubtful.contains(expression)) {
      throw at.error(
          "a literal here fills an int's sign bit, so it would widen to a negative number. End it with L.");
    }
    if (type == Type.BOOLEAN) {
      return binary(Op.UNEQUAL, expression, Const.of(0), at);
    }
    if (from == Type.BOOLEAN) {
      return cast(
          apply(Op.SELECT, Type.INT, List.of(expression, Const.of(1), Const.of(0)), at), type, at);
    }
    // Renderers see only a long become a bits512, and only an int become a byte or short.
    Type step = type == Type.BITS ? Type.LONG : type.compareTo(Type.INT) < 0 ? Type.INT : from;
    return apply(Op.CAST, type, List.of(cast(expression, step, at)), at);
  }

  /** The operand as an int or wider. */
  Expr number(Expr operand, Token at) {
    if (value(operand, at).type() == Type.BITS) {
      throw at.error(at + " does not take a bits512.");
    }
    return cast(operand, operand.type().widenedTo(Type.INT), at);
  }

  Expr integer(Expr operand, Token at) {
    if (value(operand, at).type().isReal()) {
      throw at.error("%s takes integers, but has a %s.".formatted(at, operand.type()));
    }
    return number(operand, at);
  }

  /** Refuses an array, and a call that gives nothing. */
  Expr value(Expr expression, Token at) {
    if (expression instanceof Read read && read.variable().isArray()) {
      throw at.error(
          "\"%s\" is an array, so it needs an index here.".formatted(read.variable().name));
    }
    if (expression.type() == Type.VOID) {
      throw at.error("a value is needed here, but the function gives none.");
    }
    return expression;
  }

  Variable array(Expr expression, boolean isWritten, Token at) {
    if (!(expression instanceof Read read && read.variable().isArray())) {
      throw at.error(at + " needs a buffer, an ARRAY or a SHARED array.");
    }
    if (isWritten && !read.variable().writable) {
      throw at.error(
          "\"%s\" is IN, so it cannot be written. Declare it INOUT."
              .formatted(read.variable().name));
    }
    return read.variable();
  }

  private Code.Part converted(Code.Part part, Type type, Token at) {
    return code.lazily(
        () -> {
          code.addAll(part.statements());
          return cast(part.value(), type, at);
        });
  }

  private List<Stmt> assigning(Variable variable, Code.Part part) {
    return code.apart(
        () -> {
          code.addAll(part.statements());
          code.add(new Assign(variable, part.value()));
        });
  }
}
