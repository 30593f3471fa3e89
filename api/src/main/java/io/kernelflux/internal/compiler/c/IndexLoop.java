package io.kernelflux.internal.compiler.c;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * An index kernel as a group of one lane that loops over its indices, a row at a time. Its checks
 * can then leave the loop, and its axes need no division for each index.
 */
final class IndexLoop {
  private IndexLoop() {}

  /** The sizes become its last parameters. */
  static Unit of(Unit unit) {
    Read indices = variable("indices");
    Read width = unit.hasAxes() ? variable("width") : indices;
    Read height = variable("height");
    Read index = new Read(Variable.INDEX);
    Read end = variable("end");
    Read row = variable("row");
    Read rowStart = variable("rowStart");
    Read rowEnd = variable("rowEnd");
    Read stop = variable("stop");
    Guard guard = new Guard(unit.body());
    Expr lanes = Const.of(unit.lanes());

    List<Stmt> turn =
        new ArrayList<>(List.of(new Assign(Variable.INDEX_X, of(Op.SUBTRACT, index, rowStart))));
    turn.addAll(guard.body);
    turn.add(new Assign(Variable.INDEX, of(Op.ADD, index, Const.of(1))));
    Expr from = cast(Type.LONG, index);
    Expr to = cast(Type.LONG, rowEnd);
    for (Guard.Bound bound : guard.bounds) {
      Expr at =
          bound.axis() == Variable.INDEX
              ? bound.value()
              : of(Op.ADD, bound.value(), cast(Type.LONG, rowStart));
      from = bound.isLower() ? of(Op.MAX, from, of(Op.MIN, at, cast(Type.LONG, rowEnd))) : from;
      to = bound.isLower() ? to : of(Op.MIN, to, of(Op.MAX, at, cast(Type.LONG, index)));
    }
    Expr depth = unit.hasAxes() ? of(Op.DIVIDE, row, height) : row;
    List<Stmt> eachRow =
        List.of(
            new Assign(row.variable(), unit.hasAxes() ? of(Op.DIVIDE, index, width) : Const.of(0)),
            new Assign(rowStart.variable(), of(Op.MULTIPLY, row, width)),
            new Assign(rowEnd.variable(), of(Op.MIN, end, of(Op.ADD, rowStart, width))),
            new Assign(Variable.INDEX_Y, unit.hasAxes() ? of(Op.REMAINDER, row, height) : row),
            new Assign(Variable.INDEX_Z, depth),
            new Assign(stop.variable(), cast(Type.INT, to)),
            new Assign(Variable.INDEX, cast(Type.INT, from)),
            new While(of(Op.LESS, index, stop), turn, Variable.INDEX, false),
            new Assign(Variable.INDEX, rowEnd));
    List<Stmt> body =
        List.of(
            new Assign(Variable.INDEX, of(Op.MULTIPLY, new Read(Variable.GROUP), lanes)),
            new Assign(
                end.variable(),
                of(Op.ADD, index, of(Op.MIN, lanes, of(Op.SUBTRACT, indices, index)))),
            new While(of(Op.LESS, index, end), eachRow, null, false));

    List<Variable> parameters = new ArrayList<>(unit.parameters());
    (unit.hasAxes() ? List.of(indices, width, height) : List.of(indices))
        .forEach(size -> parameters.add(size.variable()));
    return new Unit(
        unit.source(), parameters, body, unit.helpers(), false, false, 1, unit.checked());
  }

  private static Read variable(String name) {
    return new Read(Variable.scalar(name, Type.INT, true));
  }

  private static Expr of(Op op, Expr left, Expr right) {
    return Apply.of(op, op == Op.LESS ? Type.BOOLEAN : left.type(), List.of(left, right), 0);
  }

  private static Expr cast(Type type, Expr value) {
    return Apply.of(Op.CAST, type, List.of(value), 0);
  }
}
