package io.kernelflux.internal.compiler.jvm;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import io.kernelflux.internal.compiler.tree.Type;
import java.util.List;

/** An estimate of the bytecode of statements, on the high side. */
final class CodeSize {
  /** HotSpot compiles no method of over 8,000 bytes, and a stretch also fetches its variables. */
  static final int LARGEST_STRETCH = 3700;

  private CodeSize() {}

  static int bytes(List<Stmt> body) {
    int[] total = {0};
    Stmt.visit(body, statement -> total[0] += bytes(statement));
    Stmt.visitExpressions(body, part -> total[0] += bytes(part));
    return total[0];
  }

  private static int bytes(Stmt statement) {
    boolean setsVector = statement instanceof Assign assign && assign.variable().type == Type.BITS;
    return statement instanceof While || setsVector ? 10 : 3;
  }

  private static int bytes(Expr part) {
    if (!(part instanceof Apply apply)) {
      return part instanceof Read ? 2 : 4;
    }
    if (apply.op() == Op.LOAD_BITS || apply.op() == Op.STORE_BITS) {
      return 16;
    }
    boolean isOneInstruction =
        apply.op().precedence() > 2 || apply.op() == Op.LOAD || apply.op() == Op.STORE;
    return isOneInstruction && apply.type() != Type.BITS && apply.type() != Type.BOOLEAN ? 1 : 7;
  }
}
