package io.kernelflux.internal.compiler.front;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.syntax.Tokens.Bookmark;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Folding;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Run;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads calls of helpers and of built-in functions. */
final class Calls {
  /** What a call that gives nothing stands for. */
  private static final Expr NOTHING = new Const(Type.VOID, 0L);

  private final Parser parser;
  private final Tokens tokens;
  private final Code code;
  private final Operators operators;
  private final Collectives collectives;

  Calls(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.code = parser.code;
    this.operators = parser.operators;
    this.collectives = new Collectives(parser);
  }

  /** Reads the arguments after the name. A helper hides a built-in function of its name. */
  Expr read(Token name) {
    List<Expr> arguments = new ArrayList<>();
    tokens.expect("(");
    while (!tokens.accept(")")) {
      if (!arguments.isEmpty() && !tokens.accept(",")) {
        throw tokens.unexpected("\",\" or \")\"");
      }
      code.readOperand(arguments, () -> argument(name));
    }
    Scope.Function function = parser.scope.function(name.text());
    if (function != null) {
      return ofHelper(name, function, arguments);
    }
    Op op = Op.spelled(name.text());
    if (op != null) {
      requireCount(name, op.arity, arguments);
      return op.isAccess() ? ofAccess(op, arguments, name) : ofValues(op, arguments, name);
    }
    if (Collectives.has(name.text())) {
      requireCount(name, 1, arguments);
      return collectives.call(name, arguments.get(0));
    }
    return ofShorthand(name, arguments);
  }

  /** The value of a function's body, read again with these values for its parameters. */
  Expr inline(Bookmark body, Scope parameters, Type type) {
    Bookmark back = tokens.bookmark();
    tokens.moveTo(body);
    Variable result = Variable.scalar("result", type, false);
    parser.readBody(parameters, result);
    tokens.moveTo(back);
    return type == Type.VOID ? NOTHING : new Read(result);
  }

  private Expr argument(Token function) {
    Expr argument = parser.expressions.read();
    return argument.type() == Type.VOID ? operators.value(argument, function) : argument;
  }

  private Expr ofHelper(Token name, Scope.Function function, List<Expr> arguments) {
    Helper helper = function.helper();
    if (helper == null) {
      throw name.error(name + " calls itself, and a kernel cannot recurse. Use a loop.");
    }
    requireCount(name, helper.parameters().size(), arguments);
    List<Expr> passed = new ArrayList<>();
    for (Variable parameter : helper.parameters()) {
      Expr argument = arguments.get(passed.size());
      if (parameter.isArray()) {
        requireArray(
            argument,
            parameter.type,
            parameter.writable,
            helper.atomic().contains(parameter),
            name);
      }
      passed.add(
          parameter.isArray()
              ? argument
              : code.shallow(operators.convert(argument, parameter.type, name)));
    }
    if (function.isInlined()) {
      return inline(function.body(), bind(helper, passed, function.outer()), helper.result().type);
    }
    Expr call = Call.of(helper, passed);
    return helper.writes() || call.type() == Type.VOID ? perform(call) : call;
  }

  private Scope bind(Helper helper, List<Expr> arguments, Scope outer) {
    Scope scope = new Scope(outer);

    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = helper.parameters().get(i);
      Expr argument = arguments.get(i);
      if (parser.expressions.assignmentsTo(parameter) > 0) {
        Variable copy = Variable.scalar(parameter.name, parameter.type, true);
        code.add(new Assign(copy, argument));
        argument = new Read(copy);
      }
      scope.define(parameter.name, code.simple(argument));
    }
    return scope;
  }

  private Expr ofAccess(Op op, List<Expr> arguments, Token name) {
    Type type = op.isAtomic() ? operators.array(arguments.get(0), true, name).type : Type.LONG;
    requireArray(arguments.get(0), type, op.writes(), op.isAtomic(), name);
    if (type.compareTo(Type.INT) < 0 || (op.form == Op.Form.ATOMIC_BITWISE && type.isReal())) {
      throw name.error("%s does not take an array of %s.".formatted(name, type));
    }
    List<Expr> operands =
        new ArrayList<>(List.of(arguments.get(0), operators.integer(arguments.get(1), name)));
    for (Expr value : arguments.subList(2, arguments.size())) {
      // A bits512 is stored in parts, so it is computed first, in case it loads from there.
      operands.add(
          op.isAtomic()
              ? operators.convert(value, type, name)
              : code.simple(operators.cast(value, Type.BITS, name)));
    }
    Expr access =
        operators.apply(
            op, op.isAtomic() ? type : op.writes() ? Type.VOID : Type.BITS, operands, name);
    return op.writes() ? perform(access) : access;
  }

  private Expr ofValues(Op op, List<Expr> arguments, Token name) {
    Expr first = operators.value(arguments.get(0), name);
    if (op.form == Op.Form.OF_WORDS || (op == Op.POPCOUNT && first.type() == Type.BITS)) {
      Expr bits = code.simple(operators.cast(first, Type.BITS, name));
      return code.save(
          operators.apply(op, op == Op.POPCOUNT ? Type.INT : Type.LONG, List.of(bits), name));
    }
    if (op.form == Op.Form.BIT_COUNT) {
      return operators.apply(op, Type.INT, List.of(operators.integer(first, name)), name);
    }
    Type common = Type.INT;
    for (Expr argument : arguments) {
      common = common.widenedTo(operators.number(argument, name).type());
    }
    Type type = op.form == Op.Form.OF_REALS && !common.isReal() ? Type.DOUBLE : common;
    List<Expr> operands = new ArrayList<>();
    arguments.forEach(argument -> operands.add(operators.cast(argument, type, name)));
    return operators.apply(op, type, operands, name);
  }

  /** The functions that only stand for other operations. */
  private Expr ofShorthand(Token name, List<Expr> arguments) {
    if (!Set.of("ushr", "real", "unsigned", "parity").contains(name.text())) {
      throw name.error(
          "there is no function %s. A FUNCTION must come before its use.".formatted(name));
    }
    requireCount(name, name.is("ushr") ? 2 : 1, arguments);
    Expr x = operators.value(arguments.get(0), name);
    return switch (name.text()) {
      case "ushr" -> operators.binary(Op.SHIFT_UNSIGNED, x, arguments.get(1), name);
      case "real" -> operators.cast(x, requireNonNull(parser.scope.type("REAL")), name);
      case "unsigned" -> {
        if (!x.type().isInteger() || x.type() == Type.LONG) {
          throw name.error("unsigned takes a byte, a short or an int, but has a " + x.type() + ".");
        }
        long ones = (1L << (8 * x.type().bytes())) - 1;
        yield operators.binary(
            Op.AND, x, Folding.as(x.type() == Type.INT ? Type.LONG : Type.INT, ones), name);
      }
      default -> {
        Expr word = x.type() == Type.BITS ? ofValues(Op.XOR_WORDS, arguments, name) : x;
        yield operators.binary(
            Op.AND, ofValues(Op.POPCOUNT, List.of(word), name), Const.of(1), name);
      }
    };
  }

  private Expr perform(Expr effect) {
    if (effect.type() != Type.VOID) {
      return code.save(effect);
    }
    code.add(new Run(effect));
    return NOTHING;
  }

  private void requireArray(
      Expr argument, Type type, boolean isWritten, boolean isAtomic, Token function) {
    Variable array = operators.array(argument, isWritten, function);
    if (array.type != type) {
      throw function.error(
          "%s takes an array of %s, but \"%s\" is of %s."
              .formatted(function, type, array.name, array.type));
    }
    if (isAtomic && array.storage == Variable.Storage.PRIVATE) {
      throw function.error(
          "\"%s\" is one lane's own ARRAY, so it takes no atomics.".formatted(array.name));
    }
    if (isAtomic) {
      parser.updatedAtomically.add(array);
    }
  }

  private static void requireCount(Token name, int count, List<Expr> arguments) {
    if (arguments.size() != count) {
      throw name.error(
          "%s takes %d argument%s, but has %d."
              .formatted(name, count, count == 1 ? "" : "s", arguments.size()));
    }
  }
}
