package io.kernelflux.internal.compiler.c;

import static io.kernelflux.internal.compiler.tree.Expr.Apply.binary;
import static io.kernelflux.internal.compiler.tree.Expr.Apply.cast;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes comparisons such as {@code INDEX_X > 0} out of the test with which an index kernel begins,
 * to become the bounds of its loop. Inside the loop they would mask each vector's store, which is
 * slow, and would keep the checks of a stencil's neighbours there too.
 */
final class Guard {
  /** Bounds the size of a value, once the variables in it are written out. */
  private static final int MAX_HEIGHT = 8;

  /** Work is done only where the axis is at least the long {@code value}, or else below it. */
  record Bound(Variable axis, boolean isLower, Expr value) {}

  final List<Bound> bounds = new ArrayList<>();

  /** The kernel's body, for the indices within the bounds. */
  final List<Stmt> body;

  private final Map<Variable, Expr> values = new HashMap<>();

  Guard(List<Stmt> whole) {
    body =
        whole.size() == 1 && whole.get(0) instanceof Block block
            ? List.of(block.withBodies(inner -> relax(inner, block.label())))
            : relax(whole, new Label());
  }

  /**
   * Stops at the first statement that could fail or write, since every index must still reach it.
   */
  private List<Stmt> relax(List<Stmt> statements, Label end) {
    List<Stmt> relaxed = new ArrayList<>(statements);
    for (int i = 0; i < relaxed.size(); i++) {
      Stmt statement = relaxed.get(i);
      Expr own = statement.expression();
      if (own == null || !own.isHarmless() || writtenOut(own).height() > MAX_HEIGHT) {
        break;
      }
      if (statement instanceof Assign assign) {
        values.put(assign.variable(), writtenOut(own));
        continue;
      }
      if (!(statement instanceof If choice) || !choice.otherwise().isEmpty()) {
        break;
      }
      boolean returns = choice.then().equals(List.of(new Exit(end)));
      if (!returns && i < relaxed.size() - 1) {
        break;
      }
      relaxed.set(i, choice.withExpression(test -> withoutBounds(test, !returns)));
    }
    return relaxed;
  }

  /** The test, given that work is done only where it has the {@code wanted} value. */
  private Expr withoutBounds(Expr test, boolean wanted) {
    if (!(test instanceof Apply apply)) {
      return test;
    }
    if (apply.op() == (wanted ? Op.BOTH : Op.EITHER)) {
      return apply.withOperands(part -> withoutBounds(part, wanted));
    }
    boolean isBelow = apply.op() == Op.LESS || apply.op() == Op.AT_MOST;
    if (!isBelow && apply.op() != Op.GREATER && apply.op() != Op.AT_LEAST) {
      return test;
    }
    for (int side = 0; side < 2; side++) {
      Expr other = writtenOut(apply.operand(1 - side));
      if (writtenOut(apply.operand(side)) instanceof Read axis
          && movesAlongARow(axis)
          && !other.has(Guard::movesAlongARow)) {
        boolean isLower = isBelow == (wanted == (side == 1));
        boolean isStrict = wanted == (apply.op() == Op.LESS || apply.op() == Op.GREATER);
        Expr beyond = new Const(Type.LONG, isLower == isStrict ? 1L : 0L);
        Expr value = binary(Op.ADD, cast(Type.LONG, other), beyond);
        bounds.add(new Bound(axis.variable(), isLower, value));
        return Const.of(wanted);
      }
    }
    return test;
  }

  private Expr writtenOut(Expr expression) {
    return expression instanceof Read read
        ? values.getOrDefault(read.variable(), read)
        : expression.withOperands(this::writtenOut);
  }

  private static boolean movesAlongARow(Expr part) {
    return part instanceof Read read
        && (read.variable() == Variable.INDEX || read.variable() == Variable.INDEX_X);
  }
}
