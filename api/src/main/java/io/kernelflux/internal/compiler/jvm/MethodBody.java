package io.kernelflux.internal.compiler.jvm;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Folding;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.Run;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import io.kernelflux.internal.compiler.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Renders statements. */
final class MethodBody {
  private static final int FAR_BOUND = 1 << 30;

  final Values values;

  private final KernelClass owner;
  private final Bytecode code;
  private final Map<Stmt.Label, Label> ends = new HashMap<>();

  /** The variables live in the fields of {@code frame}, or without one in the method. */
  MethodBody(KernelClass owner, Bytecode code, @Nullable Frame frame) {
    this.owner = owner;
    this.code = code;
    this.values = new Values(owner, code, frame);
  }

  void add(List<Stmt> body) {
    for (Stmt statement : body) {
      if (statement instanceof Assign assign) {
        values.assign(assign.variable(), assign.expression());
      } else if (statement instanceof Run run) {
        values.push(run.expression());
      } else if (statement instanceof If choice) {
        add(choice);
      } else if (statement instanceof While loop) {
        add(loop);
      } else if (statement instanceof Block block) {
        Label end = new Label();
        ends.put(block.label(), end);
        add(block.body());
        code.mark(end);
      } else if (statement instanceof Exit exit) {
        code.jump(GOTO, requireNonNull(ends.get(exit.label())));
      } else {
        callBase("stop");
      }
    }
  }

  private void add(If choice) {
    Label otherwise = new Label();
    Label end = new Label();
    values.jumpIf(choice.expression(), false, otherwise);
    add(choice.then());
    if (!choice.otherwise().isEmpty() && Stmt.completes(choice.then())) {
      code.jump(GOTO, end);
    }
    code.mark(otherwise);
    add(choice.otherwise());
    code.mark(end);
  }

  private void add(While loop) {
    Label start = code.mark(new Label());
    Label end = new Label();
    if (loop.completes()) {
      values.jumpIf(loop.expression(), false, end);
    }
    if (owner.unit.checked()) {
      addPoll(loop);
    }
    add(loop.body());
    if (Stmt.completes(loop.body())) {
      code.jump(GOTO, start);
    }
    code.mark(end);
  }

  /** A poll keeps the JIT from optimizing a loop, so one that counts goes without, if it can. */
  private void addPoll(While loop) {
    boolean alwaysPolls =
        loop.counter() == null || (!isShort(loop) && Stmt.any(loop.body(), MethodBody::loops));
    Expr polls = alwaysPolls ? Const.of(true) : mayNeverEnd(loop);
    if (polls.equals(Const.of(false))) {
      return;
    }
    Label after = new Label();
    values.jumpIf(polls, false, after);
    callBase("poll");
    code.mark(after);
  }

  private static boolean isShort(While counting) {
    return counting.expression().operands().get(1) instanceof Const bound
        && Math.abs(bound.asLong()) <= 64;
  }

  /**
   * Whether a counter may wrap around for ever, as in {@code i <= MAX_INT}. Whatever its stride, it
   * cannot keep missing a quarter of all ints, so the bound tells. The JIT tests that only once.
   */
  private static Expr mayNeverEnd(While counting) {
    Apply test = (Apply) counting.expression();
    if (counting.meetsItsBound()) {
      return Const.of(false);
    }
    boolean rises = test.op() == Op.LESS || test.op() == Op.AT_MOST;
    List<Expr> operands = List.of(test.operand(1), Const.of(rises ? FAR_BOUND : -FAR_BOUND));
    return Folding.fold(Apply.of(rises ? Op.AT_LEAST : Op.AT_MOST, Type.BOOLEAN, operands, 0));
  }

  private static boolean loops(Stmt statement) {
    Expr evaluated = statement.expression();
    return statement instanceof While
        || (evaluated != null
            && evaluated.has(
                part ->
                    part instanceof Call call
                        && Stmt.any(call.helper().body(), each -> each instanceof While)));
  }

  private void callBase(String name) {
    code.loadThis();
    code.call(INVOKEVIRTUAL, Operations.BASE, name, "()V");
  }
}
