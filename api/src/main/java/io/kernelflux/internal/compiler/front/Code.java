package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The statements read so far. An expression's effects become statements at once, in the order in
 * which they are read, and what is left of it is a value without effects.
 */
final class Code {
  /** Compilers for devices limit how deep brackets may nest. */
  private static final int MAX_HEIGHT = 32;

  /** A value that may be evaluated only after its statements. */
  record Part(List<Stmt> statements, Expr value) {}

  private List<Stmt> statements = new ArrayList<>();

  /** Drops what cannot be reached. */
  void add(Stmt statement) {
    if (Stmt.completes(statements)) {
      statements.add(statement);
    }
  }

  void addAll(List<Stmt> more) {
    more.forEach(this::add);
  }

  void addIf(Expr condition, List<Stmt> then, List<Stmt> otherwise) {
    if (condition instanceof Const known) {
      addAll(known.asLong() != 0 ? then : otherwise);
    } else {
      add(new If(condition, then, otherwise));
    }
  }

  /** Adds a body that exits of this label may leave. */
  void addBlock(Label label, List<Stmt> body) {
    List<Stmt> trimmed = withoutLastExit(label, body);
    if (Stmt.any(trimmed, statement -> statement instanceof Exit exit && exit.label() == label)) {
      add(new Block(label, trimmed));
    } else {
      addAll(trimmed);
    }
  }

  /** The statements that the reader makes, which are not added here. */
  List<Stmt> apart(Runnable reader) {
    List<Stmt> around = statements;
    statements = new ArrayList<>();
    reader.run();
    List<Stmt> made = statements;
    statements = around;
    return made;
  }

  /** Reads an operand that may never be evaluated. */
  Part lazily(Supplier<Expr> reader) {
    Expr[] value = new Expr[1];
    return new Part(apart(() -> value[0] = shallow(reader.get())), value[0]);
  }

  /** Reads one more operand. If that has effects, those before it are saved ahead of them. */
  void readOperand(List<Expr> operands, Supplier<Expr> reader) {
    Part next = lazily(reader);
    if (!next.statements().isEmpty()) {
      operands.replaceAll(this::save);
      addAll(next.statements());
    }
    operands.add(next.value());
  }

  /** The value as it is now, whatever is assigned later. */
  Expr save(Expr value) {
    boolean isFixed =
        value instanceof Const
            || (value instanceof Read read
                && (read.variable().isArray() || !read.variable().writable));
    if (isFixed) {
      return value;
    }
    Variable saved = Variable.scalar("saved", value.type(), false);
    add(new Assign(saved, value));
    return new Read(saved);
  }

  /** The value in a form that is cheap to evaluate more than once. */
  Expr simple(Expr value) {
    return value.height() == 0 ? value : save(value);
  }

  Expr shallow(Expr value) {
    return value.height() < MAX_HEIGHT ? value : save(value);
  }

  private static List<Stmt> withoutLastExit(Label label, List<Stmt> body) {
    List<Stmt> trimmed = new ArrayList<>(body);
    int last = body.size() - 1;
    if (last >= 0 && body.get(last) instanceof Exit exit && exit.label() == label) {
      trimmed.remove(last);
    } else if (last >= 0 && body.get(last) instanceof If choice) {
      trimmed.set(last, choice.withBodies(branch -> withoutLastExit(label, branch)));
    }
    return trimmed;
  }
}
