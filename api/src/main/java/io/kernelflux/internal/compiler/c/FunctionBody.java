package io.kernelflux.internal.compiler.c;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Stmt.Run;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Variable.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Renders the statements of one function.
 *
 * <p>After a fault, reads give 0, on which a loop could go on for ever. So one that does not count
 * ends then. To keep a group's lanes together, a fault that only some of them may have met is noted
 * apart, in {@code kf_lane_fault}, and at once ends only the loops that lanes leave one by one
 * anyway. A loop with a barrier ends when the lanes next compare their faults.
 */
final class FunctionBody {
  private final Functions functions;
  private final Names names;
  private final Terms terms;
  private final StringBuilder declarations = new StringBuilder();
  private final StringBuilder text = new StringBuilder();
  private final Map<Label, String> labels = new HashMap<>();

  private FunctionBody(Functions functions, Map<Variable, String> spaces) {
    this.functions = functions;
    this.names = functions.names;
    this.terms = new Terms(functions, spaces, declarations);
  }

  /** The declarations and the statements, without braces around them. */
  static String render(
      Functions functions,
      List<Variable> parameters,
      Map<Variable, String> spaces,
      List<Stmt> body) {
    FunctionBody function = new FunctionBody(functions, spaces);
    Set<Variable> own = Stmt.variables(body);
    Stmt.visitExpressions(body, part -> own.addAll(Stmt.variables(function.stretchOf(part))));
    parameters.forEach(own::remove);
    own.forEach(function::declare);
    for (Variable variable : Stmt.assigned(body)) {
      if (variable.storage == Storage.GIVEN) {
        function.declarations.append("  int " + function.names.of(variable) + ";\n");
      }
    }
    function.add(body, "  ");
    return function.declarations.append(function.text).toString();
  }

  /** All come first, since C++ forbids a jump past a declaration. */
  private void declare(Variable variable) {
    String type = names.of(variable.type);
    String name = names.of(variable);
    if (functions.stretches.isKeptForEachLane(variable)) {
      String each = variable.isArray() ? "[" + variable.length + "]" : "";
      declarations.append(
          "  KF_ALIGNED %s %s_of[%s]%s;\n".formatted(type, name, functions.unit().lanes(), each));
      declarations.append("  " + type + (variable.isArray() ? "* " : " ") + name + ";\n");
    } else if (variable.storage == Storage.SCALAR) {
      declarations.append("  " + type + " " + name + ";\n");
    } else if (variable.storage == Storage.PRIVATE) {
      declarations.append("  " + functions.arrayDeclaration(variable) + "\n");
    }
  }

  /** Lanes that run in turn share one note of a fault, which so ends the loops of all. */
  private boolean failsAlone(Stmt statement) {
    return !functions.isCut && functions.divergence.diverges(statement);
  }

  /** The body of the stretch that this calls, or none. */
  private List<Stmt> stretchOf(Expr expression) {
    return expression instanceof Call call && functions.stretches.isStretch(call.helper())
        ? call.helper().body()
        : List.of();
  }

  /** Every lane starts from the shared variables' old values, and the last lane's are kept. */
  private void addForEachLane(List<Stmt> stretch, String indent) {
    Set<Variable> assigned = Stmt.assigned(stretch);
    StringBuilder before = new StringBuilder();
    StringBuilder fetch = new StringBuilder();
    StringBuilder save = new StringBuilder();
    for (Variable variable : Stmt.variables(stretch)) {
      String name = names.of(variable);
      if (functions.stretches.isKeptForEachLane(variable)) {
        fetch.append(" %s = %1$s_of[kf_lane];".formatted(name));
        save.append(assigned.contains(variable) ? "%s_of[kf_lane] = %1$s; ".formatted(name) : "");
      } else if (functions.stretches.isKept(variable) && assigned.contains(variable)) {
        before.append(" %s %s_was = %2$s;".formatted(names.of(variable.type), name));
        fetch.append(" %s = %1$s_was;".formatted(name));
      }
    }
    line(
        indent,
        "{"
            + before
            + " for (int kf_lane = 0; kf_lane < "
            + functions.unit().lanes()
            + "; kf_lane++) {"
            + fetch);
    add(stretch, indent + "  ");
    line(indent, save + "} }");
  }

  private void add(List<Stmt> body, String indent) {
    for (Stmt statement : body) {
      terms.fault = failsAlone(statement) ? "kf_lane_fault" : "kf_fault";
      // So that a sanitizer names the user's line.
      if (statement.expression() instanceof Apply apply && apply.line() != 0) {
        text.append(functions.lineDirectives.get(Math.abs(apply.line()) - 1));
      }
      if (statement instanceof Assign assign) {
        line(indent, names.of(assign.variable()) + " = " + terms.of(assign.expression()) + ";");
      } else if (statement instanceof Run run
          && run.expression() instanceof Call call
          && functions.stretches.isStretch(call.helper())) {
        if (functions.stretches.runsForEachLane(call.helper())) {
          addForEachLane(call.helper().body(), indent);
        } else {
          add(call.helper().body(), indent);
        }
      } else if (statement instanceof Run run) {
        line(indent, terms.of(run.expression()) + ";");
      } else if (statement instanceof If choice) {
        add(choice, indent);
      } else if (statement instanceof While loop) {
        add(loop, indent);
      } else if (statement instanceof Block block) {
        labels.put(block.label(), names.fresh("end"));
        add(block.body(), indent);
        line(indent, labels.get(block.label()) + ":;");
      } else if (statement instanceof Exit exit) {
        line(indent, "goto " + labels.get(exit.label()) + ";");
      } else {
        line(indent, statement instanceof Barrier ? "BARRIER;" : "STOP;");
      }
    }
  }

  private void add(If choice, String indent) {
    line(indent, "if (" + terms.of(choice.expression()) + ") {");
    add(choice.then(), indent + "  ");
    if (!choice.otherwise().isEmpty()) {
      line(indent, "} else {");
      add(choice.otherwise(), indent + "  ");
    }
    line(indent, "}");
  }

  private void add(While loop, String indent) {
    String test = terms.of(loop.expression());
    if (functions.checked && loop.counter() == null) {
      test += " && kf_fault->line == 0" + (failsAlone(loop) ? " && kf_lane_fault->line == 0" : "");
    }
    text.append(loop.unroll() ? "#pragma unroll\n" : "");
    List<Stmt> body = loop.body();
    String step = "";
    if (loop.counter() != null
        && !body.isEmpty()
        && body.get(body.size() - 1) instanceof Assign last
        && cannotWrap(loop, last)) {
      body = body.subList(0, body.size() - 1);
      step = names.of(last.variable()) + " = " + terms.withoutWrapping(last.expression());
    }
    line(indent, "for (; " + test + "; " + step + ") {");
    if (functions.sharesFaults(loop)) {
      line(indent, "  KF_SHARE_FAULTS(" + names.of(functions.anyFault) + "[0])");
    }
    add(body, indent + "  ");
    line(indent, "}");
  }

  /** A kernel without checks has promised that its counters stay in range, as its indices do. */
  private boolean cannotWrap(While loop, Assign step) {
    Op test = ((Apply) loop.expression()).op();
    boolean byOne =
        step.expression().operands().get(1) instanceof Const by && Math.abs(by.asLong()) == 1;
    return !functions.checked || (byOne && (test == Op.LESS || test == Op.GREATER));
  }

  private void line(String indent, String code) {
    text.append(indent).append(code).append('\n');
  }
}
