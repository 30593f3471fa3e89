package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.syntax.Tokens.Bookmark;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Folding;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one {@code for}, {@code while} or {@code do}. */
final class Loops {
  private static final int MAX_UNROLLED = 64;

  /** An int that each turn moves towards a bound. */
  private record Counter(Variable variable, Apply test, long stride) {}

  private final Parser parser;
  private final Tokens tokens;
  private final Code code;
  private final Statements statements;
  private final @Nullable String name;
  private final boolean unroll;
  private final Label end = new Label();

  Loops(Parser parser, Statements statements, @Nullable String name, boolean unroll) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.code = parser.code;
    this.statements = statements;
    this.name = name;
    this.unroll = unroll;
  }

  void read() {
    Runnable reader =
        switch (tokens.next().text()) {
          case "for" -> this::readFor;
          case "do" -> this::readDo;
          default ->
              () ->
                  add(code.lazily(statements::readBracketedCondition), readTurn(), List.of(), null);
        };
    code.addBlock(end, code.apart(() -> parser.inScope(reader)));
  }

  private void readDo() {
    List<Stmt> turn = readTurn();
    tokens.expect("while");
    List<Stmt> test =
        code.apart(
            () ->
                code.addIf(statements.readBracketedCondition(), List.of(), List.of(new Exit(end))));
    tokens.expect(";");
    add(new Code.Part(List.of(), Const.of(true)), turn, test, null);
  }

  private void readFor() {
    tokens.expect("(");
    List<Stmt> start =
        tokens.peek().is(";") ? List.of() : code.apart(statements::readDeclarationOrEffects);
    tokens.expect(";");
    Code.Part test =
        code.lazily(
            () -> tokens.peek().is(";") ? Const.of(true) : parser.expressions.readCondition());
    tokens.expect(";");
    List<Stmt> step = tokens.peek().is(")") ? List.of() : code.apart(statements::readEffects);
    tokens.expect(")");
    Bookmark body = tokens.bookmark();
    Counter counter = test.statements().isEmpty() ? counterOf(test.value(), step) : null;
    int assignments = counter == null ? 0 : parser.expressions.assignmentsTo(counter.variable());
    List<Stmt> turn = readTurn();
    if (counter != null && parser.expressions.assignmentsTo(counter.variable()) > assignments) {
      counter = null;
    }
    List<Const> values = unroll && counter != null ? valuesOf(counter, start) : null;
    if (counter == null || values == null) {
      code.addAll(start);
      add(test, turn, step, counter == null ? null : counter.variable());
      return;
    }
    for (Const value : values) {
      tokens.moveTo(body);
      parser.scope.define(counter.variable().name, value);
      code.addAll(readTurn());
    }
  }

  private List<Stmt> readTurn() {
    Label nextTurn = new Label();
    List<Stmt> body = statements.readBody(new Statements.Target(name, true, end, nextTurn));
    return code.apart(() -> code.addBlock(nextTurn, body));
  }

  private void add(Code.Part test, List<Stmt> turn, List<Stmt> step, @Nullable Variable counter) {
    boolean isPlain = test.statements().isEmpty() && !(test.value() instanceof Const);
    List<Stmt> body =
        code.apart(
            () -> {
              if (!isPlain) {
                code.addAll(test.statements());
                code.addIf(test.value(), List.of(), List.of(new Exit(end)));
              }
              code.addAll(turn);
              code.addAll(step);
            });
    code.add(new While(isPlain ? test.value() : Const.of(true), body, counter, unroll));
  }

  private static @Nullable Counter counterOf(Expr condition, List<Stmt> step) {
    if (condition instanceof Apply test
        && test.operand(0) instanceof Read tested
        && tested.type() == Type.INT
        && step.size() == 1
        && step.get(0) instanceof Assign assign
        && assign.variable() == tested.variable()
        && assign.expression() instanceof Apply move
        && (move.op() == Op.ADD || move.op() == Op.SUBTRACT)
        && move.operand(0) instanceof Read moved
        && moved.variable() == tested.variable()
        && move.operand(1) instanceof Const by) {
      long stride = move.op() == Op.ADD ? by.asLong() : -by.asLong();
      boolean rises = stride > 0 && (test.op() == Op.LESS || test.op() == Op.AT_MOST);
      boolean falls = stride < 0 && (test.op() == Op.GREATER || test.op() == Op.AT_LEAST);
      return rises || falls ? new Counter(tested.variable(), test, stride) : null;
    }
    return null;
  }

  /** The values of a counter that the loop declares, if they are few and known now. */
  private @Nullable List<Const> valuesOf(Counter counter, List<Stmt> start) {
    if (start.size() != 1
        || parser.scope.ownValues().isEmpty()
        || !(start.get(0) instanceof Assign assign
            && assign.variable() == counter.variable()
            && assign.expression() instanceof Const first)) {
      return null;
    }
    List<Const> values = new ArrayList<>();
    for (Const value = first;
        values.size() <= MAX_UNROLLED;
        value = Folding.as(Type.INT, value.asLong() + counter.stride())) {
      Apply test =
          Apply.of(counter.test().op(), Type.BOOLEAN, List.of(value, counter.test().operand(1)), 0);
      if (!(Folding.fold(test) instanceof Const holds)) {
        return null;
      }
      if (holds.asLong() == 0) {
        return values;
      }
      values.add(value);
    }
    return null;
  }
}
