package io.kernelflux.internal.compiler.jvm;

import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Writes out the short innermost loops of a group's lanes. HotSpot would split each in three for
 * the sake of its index checks, which doubles the time of a tile's loop.
 */
final class ShortLoops {
  private static final int MOST_TURNS = 32;
  private static final int MOST_BYTES = CodeSize.LARGEST_STRETCH / 2;

  private ShortLoops() {}

  static List<Stmt> writeOut(List<Stmt> body) {
    List<Stmt> result = new ArrayList<>();
    for (int i = 0; i < body.size(); i++) {
      if (i > 0 && body.get(i) instanceof While loop) {
        long turns = turns(body.get(i - 1), loop);
        if (turns > 0 && turns <= MOST_TURNS && turns * CodeSize.bytes(loop.body()) <= MOST_BYTES) {
          Collections.nCopies((int) turns, loop.body()).forEach(result::addAll);
          continue;
        }
      }
      result.add(body.get(i).withBodies(ShortLoops::writeOut));
    }
    return result;
  }

  /** How often an innermost loop turns after this statement, or 0 if that is not known. */
  private static long turns(Stmt before, While loop) {
    if (loop.meetsItsBound()
        && before instanceof Assign start
        && start.variable() == loop.counter()
        && start.expression() instanceof Const first
        && loop.expression() instanceof Apply test
        && test.operand(1) instanceof Const bound
        && !Stmt.any(loop.body(), each -> each instanceof While || each instanceof Barrier)) {
      return (bound.asLong() - first.asLong()) * (test.op() == Op.LESS ? 1 : -1);
    }
    return 0;
  }
}
