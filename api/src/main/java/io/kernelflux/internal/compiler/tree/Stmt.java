package io.kernelflux.internal.compiler.tree;

import io.kernelflux.internal.compiler.syntax.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A statement. The only jump is an {@link Exit} from a {@link Block}, which stands for {@code
 * break}, {@code continue} and {@code return} alike.
 */
public sealed interface Stmt {
  /** The one expression that it evaluates itself, if any. */
  default @Nullable Expr expression() {
    return null;
  }

  default List<List<Stmt>> bodies() {
    return List.of();
  }

  /** Whether the statement after it can be reached. */
  default boolean completes() {
    return true;
  }

  /** The same statement around other bodies. */
  default Stmt withBodies(UnaryOperator<List<Stmt>> change) {
    return this;
  }

  /** The same statement with another expression of its own. */
  default Stmt withExpression(UnaryOperator<Expr> change) {
    if (this instanceof Assign assign) {
      return new Assign(assign.variable(), change.apply(assign.expression()));
    } else if (this instanceof Run run) {
      return new Run(change.apply(run.expression()));
    } else if (this instanceof If choice) {
      return new If(change.apply(choice.expression()), choice.then(), choice.otherwise());
    } else if (this instanceof While loop) {
      return new While(change.apply(loop.expression()), loop.body(), loop.counter(), loop.unroll());
    }
    return this;
  }

  /** Whether it, or any statement inside it, passes the test. */
  default boolean has(Predicate<Stmt> test) {
    if (test.test(this)) {
      return true;
    }
    for (List<Stmt> body : bodies()) {
      if (any(body, test)) {
        return true;
      }
    }
    return false;
  }

  static boolean any(List<Stmt> body, Predicate<Stmt> test) {
    for (Stmt statement : body) {
      if (statement.has(test)) {
        return true;
      }
    }
    return false;
  }

  /** Only the last statement of a body can fail to complete, since nothing is kept after one. */
  static boolean completes(List<Stmt> body) {
    return body.isEmpty() || body.get(body.size() - 1).completes();
  }

  /** The statements, with the expression of each, and of each inside them, changed. */
  static List<Stmt> mapExpressions(List<Stmt> body, UnaryOperator<Expr> change) {
    return body.stream()
        .map(
            statement ->
                statement.withExpression(change).withBodies(inner -> mapExpressions(inner, change)))
        .toList();
  }

  /** Visits the statements, and all inside them. */
  static void visit(List<Stmt> body, Consumer<Stmt> visitor) {
    for (Stmt statement : body) {
      visitor.accept(statement);
      for (List<Stmt> inner : statement.bodies()) {
        visit(inner, visitor);
      }
    }
  }

  /** Visits every part of every expression in the statements. */
  static void visitExpressions(List<Stmt> body, Consumer<Expr> visitor) {
    visit(
        body,
        statement -> {
          Expr evaluated = statement.expression();
          if (evaluated != null) {
            evaluated.visit(visitor);
          }
        });
  }

  /** The variables that the statements assign, in order. */
  static Set<Variable> assigned(List<Stmt> body) {
    Set<Variable> found = new LinkedHashSet<>();
    visit(
        body,
        statement -> {
          if (statement instanceof Assign assign) {
            found.add(assign.variable());
          }
        });
    return found;
  }

  /** The variables that the statements assign or read. */
  static Set<Variable> variables(List<Stmt> body) {
    Set<Variable> found = assigned(body);
    visitExpressions(
        body,
        part -> {
          if (part instanceof Expr.Read read) {
            found.add(read.variable());
          }
        });
    return found;
  }

  /** Names a block. Compared by identity. */
  final class Label {}

  /** Gives a scalar a value. */
  record Assign(Variable variable, Expr expression) implements Stmt {}

  /** A store, or a call that gives nothing. */
  record Run(Expr expression) implements Stmt {}

  /** Chooses a body by a boolean. */
  record If(Expr expression, List<Stmt> then, List<Stmt> otherwise) implements Stmt {
    @Override
    public List<List<Stmt>> bodies() {
      return List.of(then, otherwise);
    }

    @Override
    public boolean completes() {
      return Stmt.completes(then) || Stmt.completes(otherwise);
    }

    @Override
    public Stmt withBodies(UnaryOperator<List<Stmt>> change) {
      return new If(expression, change.apply(then), change.apply(otherwise));
    }
  }

  /**
   * A loop.
   *
   * @param counter the int that its last statement steps towards a bound, if it has one
   * @param unroll whether the source asks a device's compiler to unroll it
   */
  record While(Expr expression, List<Stmt> body, @Nullable Variable counter, boolean unroll)
      implements Stmt {
    /** Whether its counter steps by one up to a bound that ends it, and so cannot wrap around. */
    public boolean meetsItsBound() {
      return counter != null
          && expression instanceof Expr.Apply test
          && (test.op() == Op.LESS || test.op() == Op.GREATER)
          && !body.isEmpty()
          && body.get(body.size() - 1) instanceof Assign step
          && step.expression().operands().get(1) instanceof Expr.Const by
          && Math.abs(by.asLong()) == 1;
    }

    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public boolean completes() {
      return !(expression instanceof Expr.Const);
    }

    @Override
    public Stmt withBodies(UnaryOperator<List<Stmt>> change) {
      return new While(expression, change.apply(body), counter, unroll);
    }
  }

  /** A body that at least one {@link Exit} leaves. */
  record Block(Label label, List<Stmt> body) implements Stmt {
    @Override
    public List<List<Stmt>> bodies() {
      return List.of(body);
    }

    @Override
    public Stmt withBodies(UnaryOperator<List<Stmt>> change) {
      return new Block(label, change.apply(body));
    }
  }

  /** Goes on after the enclosing block of that label. */
  record Exit(Label label) implements Stmt {
    @Override
    public boolean completes() {
      return false;
    }
  }

  /** Waits for all lanes of the group. */
  record Barrier(Token at) implements Stmt {}

  /** Makes this iteration its loop's last. */
  record Stop() implements Stmt {}
}
