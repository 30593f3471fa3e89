package io.kernelflux.internal.compiler.c;

import static io.kernelflux.internal.compiler.tree.Expr.Apply.binary;
import static io.kernelflux.internal.compiler.tree.Expr.Apply.cast;
import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes checks out of innermost loops, as HotSpot does by itself. An index that moves by a fixed
 * stride is in range throughout if it is at both ends. So the loop gets a copy without those
 * checks, which runs if that holds.
 */
final class Hoisting {
  /** Bounds the size of an index, once the variables in it are written out. */
  private static final int MAX_PARTS = 100;

  private static final int MAX_ACCESSES = 64;

  private final Variable counter;
  private final Set<Variable> changing;

  /** The variables that get their only value inside the loop. */
  private final Map<Variable, Expr> definitions = new HashMap<>();

  private final Variable first = Variable.scalar("first", Type.INT, false);
  private final Variable moreTurns = Variable.scalar("moreTurns", Type.LONG, false);
  private final Variable isSafe = Variable.scalar("isSafe", Type.BOOLEAN, true);
  private final List<Stmt> tests = new ArrayList<>();
  private int accesses;
  private int parts;

  private Hoisting(While loop, Set<Variable> assignedOnce) {
    this.counter = requireNonNull(loop.counter());
    this.changing = Stmt.assigned(loop.body());
    Stmt.visit(
        loop.body(),
        statement -> {
          if (statement instanceof Assign assign && assignedOnce.contains(assign.variable())) {
            definitions.put(assign.variable(), assign.expression());
          }
        });
  }

  /** A function's body, with a faster copy of each loop that can have one. */
  static List<Stmt> apply(List<Stmt> body, List<Variable> parameters) {
    Set<Variable> seen = new HashSet<>(parameters);
    Set<Variable> assignedOnce = Stmt.assigned(body);
    Stmt.visit(
        body,
        statement -> {
          if (statement instanceof Assign assign && !seen.add(assign.variable())) {
            assignedOnce.remove(assign.variable());
          }
        });
    return rewrite(body, assignedOnce);
  }

  private static List<Stmt> rewrite(List<Stmt> body, Set<Variable> assignedOnce) {
    List<Stmt> rewritten = new ArrayList<>();
    for (Stmt statement : body) {
      if (statement instanceof While loop
          && loop.counter() != null
          && !Stmt.any(loop.body(), each -> each instanceof While || each instanceof Barrier)) {
        rewritten.addAll(new Hoisting(loop, assignedOnce).withCopy(loop));
      } else {
        rewritten.add(statement.withBodies(inner -> rewrite(inner, assignedOnce)));
      }
    }
    return rewritten;
  }

  private List<Stmt> withCopy(While loop) {
    Apply test = (Apply) loop.expression();
    Expr bound = fixed(test.operand(1));
    boolean risesByOne =
        !loop.body().isEmpty()
            && loop.body().get(loop.body().size() - 1) instanceof Assign last
            && last.variable() == counter
            && last.expression() instanceof Apply step
            && step.op() == Op.ADD
            && step.operand(1) instanceof Const by
            && by.asLong() == 1;
    List<Stmt> unchecked =
        bound != null && risesByOne
            ? Stmt.mapExpressions(loop.body(), this::withoutChecks)
            : List.of();
    if (bound == null || accesses == 0) {
      return List.of(loop);
    }
    Expr span = turnsTo(bound);
    List<Stmt> result = new ArrayList<>();
    result.add(new Assign(first, new Read(counter)));
    result.add(
        new Assign(
            moreTurns,
            test.op() == Op.LESS ? binary(Op.SUBTRACT, span, new Const(Type.LONG, 1L)) : span));
    // A counter that may be as large as the largest int never stops.
    result.add(new Assign(isSafe, binary(Op.LESS, bound, Const.of(Integer.MAX_VALUE))));
    result.addAll(tests);
    result.add(
        new If(
            new Read(isSafe),
            List.of(new While(test, unchecked, counter, loop.unroll())),
            List.of(loop)));
    return result;
  }

  private Expr withoutChecks(Expr expression) {
    Expr inner = expression.withOperands(this::withoutChecks);
    if (!(inner instanceof Apply access)
        || !access.op().isAccess()
        || access.op().form == Op.Form.BITS_ACCESS
        || access.operand(1).type() != Type.INT
        || accesses == MAX_ACCESSES) {
      return inner;
    }
    parts = 0;
    Expr atFirst = at(access.operand(1), new Read(first));
    Expr atSecond = at(access.operand(1), binary(Op.ADD, new Read(first), Const.of(1)));
    if (atFirst == null || atSecond == null) {
      return inner;
    }
    accesses++;
    Read start = new Read(Variable.scalar("start", Type.INT, false));
    Read stride = new Read(Variable.scalar("stride", Type.INT, false));
    tests.add(new Assign(start.variable(), atFirst));
    tests.add(new Assign(stride.variable(), binary(Op.SUBTRACT, atSecond, start)));
    List<Expr> range = List.of(access.operand(0), start, stride, new Read(moreTurns));
    Expr spans = Apply.of(Op.SPANS, Type.BOOLEAN, range, 0);
    tests.add(new Assign(isSafe, binary(Op.AND, new Read(isSafe), spans)));
    List<Expr> operands = new ArrayList<>(access.operands());
    // In longs, so that the compiler steps an address and never widens an index.
    Expr moved = binary(Op.MULTIPLY, cast(Type.LONG, stride), turnsTo(new Read(counter)));
    operands.set(1, binary(Op.ADD, cast(Type.LONG, start), moved));
    return Apply.of(access.op(), access.type(), operands, -access.line());
  }

  /** The int's value for that value of the counter, or null unless it has a fixed stride. */
  private @Nullable Expr at(Expr index, Expr value) {
    Expr same = ++parts > MAX_PARTS ? null : fixed(index);
    if (same != null || parts > MAX_PARTS) {
      return same;
    }
    if (index instanceof Read read) {
      Expr definition = definitions.get(read.variable());
      return read.variable() == counter ? value : definition == null ? null : at(definition, value);
    }
    if (!(index instanceof Apply apply)) {
      return null;
    }
    boolean isLinear =
        apply.op() == Op.ADD
            || apply.op() == Op.SUBTRACT
            || (apply.op() == Op.MULTIPLY
                && (fixed(apply.operand(0)) != null || fixed(apply.operand(1)) != null));
    Expr left = isLinear ? at(apply.operand(0), value) : null;
    Expr right = isLinear ? at(apply.operand(1), value) : null;
    return left == null || right == null ? null : binary(apply.op(), left, right);
  }

  /** The expression, if it cannot fail and is the same in every turn, or else null. */
  private @Nullable Expr fixed(Expr expression) {
    boolean changes =
        expression.has(part -> part instanceof Read read && changing.contains(read.variable()));
    return changes || !expression.isHarmless() ? null : expression;
  }

  /** How many turns the counter takes from its first value to this one, as a long. */
  private Expr turnsTo(Expr value) {
    return binary(Op.SUBTRACT, cast(Type.LONG, value), cast(Type.LONG, new Read(first)));
  }
}
