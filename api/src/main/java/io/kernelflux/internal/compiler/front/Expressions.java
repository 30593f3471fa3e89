package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.syntax.Tokens.Bookmark;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Run;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads expressions. Operands are evaluated from left to right, as in Java. */
final class Expressions {
  private static final Set<String> ASSIGNMENTS =
      Set.of("= += -= *= /= %= &= |= ^= <<= >>= >>>=".split(" "));
  private static final Set<String> PREFIXES = Set.of("+", "-", "!", "~");
  private static final Set<String> FOR_GROUPS = Set.of("GROUP", "GROUPS", "LANE", "LANES");

  private final Parser parser;
  private final Tokens tokens;
  private final Code code;
  private final Operators operators;

  private final Map<Variable, Integer> assignments = new HashMap<>();

  /** Where an expression starts whose value nobody wants, and which so need not be kept. */
  private @Nullable Bookmark unwanted;

  Expressions(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.code = parser.code;
    this.operators = parser.operators;
  }

  /** Reads an expression for its effects alone. */
  void readEffects() {
    unwanted = tokens.bookmark();
    read();
  }

  Expr readCondition() {
    Token start = tokens.peek();
    return operators.cast(read(), Type.BOOLEAN, start);
  }

  /** An int that is known now. */
  int readConstant(String what) {
    Token start = tokens.peek();
    if (!(read() instanceof Const known
        && known.type().isInteger()
        && known.asLong() == known.value().intValue())) {
      throw start.error(what + " must be a constant int.");
    }
    return known.value().intValue();
  }

  Expr read() {
    tokens.enter();
    boolean isWanted = !tokens.bookmark().equals(unwanted);
    Expr left = readSelection();
    Expr result =
        ASSIGNMENTS.contains(tokens.peek().text()) ? readAssignment(left, isWanted) : left;
    tokens.leave();
    return result;
  }

  /** How many assignments to a scalar have been read, even in code that a constant rules out. */
  int assignmentsTo(Variable variable) {
    return assignments.getOrDefault(variable, 0);
  }

  private Expr readAssignment(Expr target, boolean isWanted) {
    Token sign = tokens.next();
    Op op = sign.is("=") ? null : Op.spelled(sign.text().substring(0, sign.text().length() - 1));
    List<Expr> operands = new ArrayList<>();
    Expr place = op == null ? target : withSimpleIndex(target);
    Variable variable = variableOf(place, sign);
    if (variable.isArray()) {
      operands.add(place.operands().get(1));
    }
    if (op != null) {
      operands.add(place);
    }
    code.readOperand(operands, this::read);
    Expr right = operands.get(operands.size() - 1);
    Expr value =
        op == null
            ? operators.convert(right, variable.type, sign)
            : operators.cast(
                operators.binary(op, operands.get(operands.size() - 2), right, sign),
                variable.type,
                sign);
    return write(variable, operands.get(0), value, isWanted, sign);
  }

  /** {@code ++} or {@code --}. */
  private Expr step(Token sign, Expr target, boolean isWanted, boolean givesOld) {
    Expr place = withSimpleIndex(target);
    Variable variable = variableOf(place, sign);
    Expr old = isWanted && givesOld ? code.save(place) : place;
    Expr stepped = operators.binary(sign.is("++") ? Op.ADD : Op.SUBTRACT, old, Const.of(1), sign);
    Expr index = variable.isArray() ? place.operands().get(1) : place;
    Expr written =
        write(
            variable,
            index,
            operators.cast(stepped, variable.type, sign),
            isWanted && !givesOld,
            sign);
    return givesOld ? old : written;
  }

  private Expr write(Variable variable, Expr index, Expr value, boolean isWanted, Token at) {
    if (!variable.isArray()) {
      assignments.merge(variable, 1, Integer::sum);
      code.add(new Assign(variable, value));
      return new Read(variable);
    }
    Expr kept = isWanted ? code.save(value) : value;
    code.add(
        new Run(
            operators.apply(Op.STORE, Type.VOID, List.of(new Read(variable), index, kept), at)));
    return kept;
  }

  private Expr withSimpleIndex(Expr target) {
    return target instanceof Apply load && load.op() == Op.LOAD
        ? Apply.of(
            Op.LOAD,
            load.type(),
            List.of(load.operand(0), code.simple(load.operand(1))),
            load.line())
        : target;
  }

  private Variable variableOf(Expr target, Token sign) {
    if (target instanceof Apply load && load.op() == Op.LOAD) {
      return operators.array(load.operand(0), true, sign);
    }
    if (operators.value(target, sign) instanceof Read read && read.variable().writable) {
      return read.variable();
    }
    throw sign.error(sign + " needs an element of an array, or a variable that is not const.");
  }

  private Expr readSelection() {
    Expr first = readBinary(1);
    if (!tokens.peek().is("?")) {
      return first;
    }
    Token sign = tokens.next();
    Expr condition = code.shallow(operators.cast(first, Type.BOOLEAN, sign));
    Code.Part yes = code.lazily(this::read);
    tokens.expect(":");
    return operators.select(condition, yes, code.lazily(this::read), sign);
  }

  private Expr readBinary(int weakest) {
    Expr left = readUnary();
    for (Op op = Op.spelled(tokens.peek().text());
        op != null && op.precedence() >= weakest;
        op = Op.spelled(tokens.peek().text())) {
      Token sign = tokens.next();
      int tighter = op.precedence() + 1;
      tokens.enter();
      if (op.form == Op.Form.LOGICAL) {
        left =
            operators.logical(
                op,
                left,
                code.lazily(() -> operators.cast(readBinary(tighter), Type.BOOLEAN, sign)),
                sign);
      } else {
        List<Expr> operands = new ArrayList<>(List.of(operators.value(left, sign)));
        code.readOperand(operands, () -> readBinary(tighter));
        left = operators.binary(op, operands.get(0), operands.get(1), sign);
      }
      tokens.leave();
    }
    return left;
  }

  private Expr readUnary() {
    Token first = tokens.peek();
    boolean isUnwanted = tokens.bookmark().equals(unwanted);
    Type castTo =
        first.is("(") && tokens.peek(2).is(")") ? parser.scope.type(tokens.peek(1).text()) : null;
    if (first.is("-") && tokens.peek(1).is("2147483648")) {
      tokens.next();
      tokens.next();
      return Const.of(Integer.MIN_VALUE);
    }
    if (castTo != null || isStep(first) || PREFIXES.contains(first.text())) {
      for (int skipped = castTo == null ? 1 : 3; skipped > 0; skipped--) {
        tokens.next();
      }
      tokens.enter();
      Expr operand = readUnary();
      tokens.leave();
      if (castTo != null) {
        return operators.cast(operand, castTo, first);
      }
      return isStep(first)
          ? step(first, operand, !(isUnwanted && endsStatement()), false)
          : operators.unary(first, operand);
    }
    Expr value = readPrimary();
    while (tokens.peek().is("[")) {
      value = readElement(value);
    }
    if (tokens.peek().is(".")) {
      throw tokens
          .peek()
          .error("values have no members. If you need an array's length, pass it as an argument.");
    }
    return isStep(tokens.peek())
        ? step(tokens.next(), value, !(isUnwanted && endsStatement()), true)
        : value;
  }

  private Expr readElement(Expr array) {
    Token bracket = tokens.next();
    Type type = operators.array(array, false, bracket).type;
    Expr index = operators.integer(read(), bracket);
    tokens.expect("]");
    return operators.apply(Op.LOAD, type, List.of(array, index), bracket);
  }

  private Expr readPrimary() {
    if (tokens.accept("(")) {
      Expr inner = read();
      tokens.expect(")");
      return inner;
    }
    if (tokens.peek().kind() == Token.Kind.NUMBER) {
      Const literal = Literals.read(tokens.next());
      if (Literals.isUnsignedInC(literal)) {
        operators.doubtful.add(literal);
      }
      return literal;
    }
    if (tokens.peek().is("&") || tokens.peek().is("*")) {
      throw tokens.peek().error("the kernel language has no pointers. Use an array and an index.");
    }
    Token name = tokens.name("an expression");
    if (tokens.peek().is("(") && !Words.isReserved(name.text())) {
      return parser.calls.read(name);
    }
    Expr value = parser.scope.value(name.text());
    if (value != null) {
      return value;
    }
    Words.refuseIfForeign(name);
    if (FOR_GROUPS.contains(name.text())) {
      parser.requireGroups(name);
    }
    boolean isWord = Words.isReserved(name.text()) || parser.scope.type(name.text()) != null;
    throw name.error(
        isWord ? "expected an expression, but found " + name + "." : name + " is not declared.");
  }

  private boolean endsStatement() {
    return tokens.peek().is(";") || tokens.peek().is(",") || tokens.peek().is(")");
  }

  private static boolean isStep(Token token) {
    return token.is("++") || token.is("--");
  }
}
