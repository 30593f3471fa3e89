package io.kernelflux.internal.compiler.c;

import static io.kernelflux.internal.compiler.tree.Expr.Apply.binary;
import static io.kernelflux.internal.compiler.tree.Expr.Apply.cast;

import io.kernelflux.internal.compiler.tree.Expr;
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
import java.util.Collections;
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
        new ArrayList<>(
            List.of(new Assign(Variable.INDEX_X, binary(Op.SUBTRACT, index, rowStart))));
    turn.addAll(guard.body);
    turn.add(new Assign(Variable.INDEX, binary(Op.ADD, index, Const.of(1))));
    Expr depth = unit.hasAxes() ? binary(Op.DIVIDE, row, height) : row;
    List<Stmt> eachRow = new ArrayList<>();
    Collections.addAll(
        eachRow,
        new Assign(row.variable(), unit.hasAxes() ? binary(Op.DIVIDE, index, width) : Const.of(0)),
        new Assign(rowStart.variable(), binary(Op.MULTIPLY, row, width)),
        new Assign(rowEnd.variable(), binary(Op.MIN, end, binary(Op.ADD, rowStart, width))),
        new Assign(Variable.INDEX_Y, unit.hasAxes() ? binary(Op.REMAINDER, row, height) : row),
        new Assign(Variable.INDEX_Z, depth),
        new Assign(stop.variable(), rowEnd));
    guard.bounds.forEach(bound -> eachRow.add(narrowing(bound, rowStart, stop)));
    eachRow.add(new While(binary(Op.LESS, index, stop), turn, Variable.INDEX, false));
    eachRow.add(new Assign(Variable.INDEX, rowEnd));
    List<Stmt> body =
        List.of(
            new Assign(Variable.INDEX, binary(Op.MULTIPLY, new Read(Variable.GROUP), lanes)),
            new Assign(
                end.variable(),
                binary(Op.ADD, index, binary(Op.MIN, lanes, binary(Op.SUBTRACT, indices, index)))),
            new While(binary(Op.LESS, index, end), eachRow, null, false));

    List<Variable> parameters = new ArrayList<>(unit.parameters());
    (unit.hasAxes() ? List.of(indices, width, height) : List.of(indices))
        .forEach(size -> parameters.add(size.variable()));
    return new Unit(
        unit.source(), parameters, body, unit.helpers(), false, false, 1, unit.checked());
  }

  /** Raises the index or lowers the stop to the bound, but neither past the other. */
  private static Stmt narrowing(Guard.Bound bound, Read rowStart, Read stop) {
    Expr at =
        bound.axis() == Variable.INDEX
            ? bound.value()
            : binary(Op.ADD, bound.value(), cast(Type.LONG, rowStart));
    Expr from = cast(Type.LONG, new Read(Variable.INDEX));
    Expr within = binary(Op.MIN, binary(Op.MAX, at, from), cast(Type.LONG, stop));
    return new Assign(bound.isLower() ? Variable.INDEX : stop.variable(), cast(Type.INT, within));
  }

  private static Read variable(String name) {
    return new Read(Variable.scalar(name, Type.INT, true));
  }
}
