package io.kernelflux.internal.compiler.tree;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Cuts each {@code bits512} into the vectors that a device has, or into plain longs. Operations act
 * word by word, and the front end has put their scalar operands in variables, so each part can be
 * computed alone.
 */
public final class Vectors {
  public static final int WORDS = 8;

  private final int width;
  private final Type partType;
  private final Map<Variable, Variable[]> parts = new HashMap<>();
  private final IdentityHashMap<Helper, Helper> helpers = new IdentityHashMap<>();

  private Vectors(int width) {
    this.width = width;
    this.partType = width == 1 ? Type.LONG : Type.BITS;
  }

  public static boolean areUsedIn(Unit unit) {
    Predicate<Stmt> uses =
        statement ->
            statement.expression() != null
                && statement.expression().has(part -> part.type() == Type.BITS);
    boolean used = Stmt.any(unit.body(), uses);
    for (Helper helper : unit.helpers()) {
      used |= Stmt.any(helper.body(), uses);
    }
    return used;
  }

  /** The kernel with vectors of 1, 2, 4 or 8 words. */
  public static Unit narrow(Unit unit, int width) {
    Vectors vectors = new Vectors(width);
    List<Helper> narrowed = new ArrayList<>();
    for (Helper old : unit.helpers()) {
      List<Stmt> body = vectors.narrow(old.body());
      Helper helper =
          new Helper(old.name(), old.parameters(), old.result(), body, old.writes(), old.atomic());
      vectors.helpers.put(old, helper);
      narrowed.add(helper);
    }
    return unit.with(vectors.narrow(unit.body()), narrowed);
  }

  private List<Stmt> narrow(List<Stmt> body) {
    List<Stmt> narrowed = new ArrayList<>();
    for (Stmt statement : body) {
      if (statement instanceof Assign assign && assign.variable().type == Type.BITS) {
        for (int part = 0; part < WORDS / width; part++) {
          narrowed.add(
              new Assign(partOf(assign.variable(), part), part(assign.expression(), part)));
        }
      } else if (statement.expression() instanceof Apply store && store.op() == Op.STORE_BITS) {
        for (int part = 0; part < WORDS / width; part++) {
          narrowed.add(new Run(part(store, part)));
        }
      } else {
        narrowed.add(statement.withExpression(this::scalar).withBodies(this::narrow));
      }
    }
    return narrowed;
  }

  private Expr scalar(Expr expression) {
    if (expression instanceof Apply apply && apply.operand(0).type() == Type.BITS) {
      return reduced(apply);
    }
    Expr changed = expression.withOperands(this::scalar);
    return changed instanceof Call call
        ? Call.of(requireNonNull(helpers.get(call.helper())), call.operands())
        : changed;
  }

  /** Parts are joined before their words are, which is the dearer step. */
  private Expr reduced(Apply apply) {
    boolean counts = apply.op() == Op.POPCOUNT;
    Op join = counts ? Op.ADD : apply.op() == Op.XOR_WORDS ? Op.XOR : Op.OR;
    Expr joined = null;
    for (int part = 0; part < WORDS / width; part++) {
      Expr term = part(apply.operand(0), part);
      term = counts ? Apply.of(Op.POPCOUNT, Type.INT, List.of(term), apply.line()) : term;
      joined =
          joined == null ? term : Apply.of(join, term.type(), List.of(joined, term), apply.line());
    }
    Expr all = requireNonNull(joined);
    return counts || width == 1 ? all : Apply.of(apply.op(), Type.LONG, List.of(all), apply.line());
  }

  private Expr part(Expr expression, int part) {
    if (expression instanceof Read read && read.type() == Type.BITS) {
      return new Read(partOf(read.variable(), part));
    }
    if (!(expression instanceof Apply apply)
        || (apply.type() != Type.BITS && apply.op() != Op.STORE_BITS)) {
      return expression;
    }
    List<Expr> operands = new ArrayList<>();
    apply.operands().forEach(operand -> operands.add(part(operand, part)));
    Op op = apply.op();
    if (op.isAccess() && part > 0) {
      Expr index = operands.get(1);
      Expr offset = Folding.as(index.type(), part * width);
      operands.set(
          1, Folding.fold(Apply.of(Op.ADD, index.type(), List.of(index, offset), apply.line())));
    }
    if (width == 1 && op == Op.CAST) {
      return operands.get(0);
    }
    if (width == 1 && op.isAccess()) {
      op = op.writes() ? Op.STORE : Op.LOAD;
    }
    return Apply.of(op, op.writes() ? Type.VOID : partType, operands, apply.line());
  }

  private Variable partOf(Variable whole, int part) {
    Variable[] all = parts.computeIfAbsent(whole, unknown -> new Variable[WORDS / width]);
    if (all[part] == null) {
      all[part] = Variable.scalar(whole.name, partType, true);
    }
    return all[part];
  }
}
