package io.kernelflux.internal.compiler.tree;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Gives each unrelated use of a scalar a variable of its own, as when one {@code i} counts two
 * loops. Every assignment makes a <em>version</em> of its variable, and so does every place where
 * paths meet. If such a version is read, it and those that flow into it become one variable.
 */
public final class LiveRanges {
  private final Map<Variable, Variable> current = new HashMap<>();
  private final Map<Label, Map<Variable, Variable>> afterBlocks = new HashMap<>();
  private final Map<Variable, Set<Variable>> sources = new HashMap<>();
  private final Map<Variable, Variable> mergedInto = new HashMap<>();
  private final Deque<Variable> read = new ArrayDeque<>();

  private LiveRanges() {}

  public static List<Stmt> split(List<Stmt> body) {
    LiveRanges ranges = new LiveRanges();
    List<Stmt> versioned = ranges.versioned(body);
    ranges.mergeWhatIsRead();
    return ranges.merged(versioned);
  }

  private List<Stmt> versioned(List<Stmt> body) {
    List<Stmt> versioned = new ArrayList<>();
    for (Stmt statement : body) {
      Map<Variable, Variable> after = new HashMap<>();
      for (Variable variable : Stmt.assigned(List.of(statement))) {
        after.put(variable, Variable.scalar(variable.name, variable.type, true));
      }
      if (statement instanceof Exit exit) {
        flowInto(requireNonNull(afterBlocks.get(exit.label())));
      } else if (statement instanceof Block block) {
        afterBlocks.put(block.label(), after);
      } else if (statement instanceof While) {
        flowInto(after); // Paths meet at a loop's test, which is also where it ends.
        current.putAll(after);
      }
      Map<Variable, Variable> before = new HashMap<>(after);
      before.replaceAll((variable, version) -> versionOf(variable));
      versioned.add(
          renamed(statement, this::readVersionOf, each -> after.getOrDefault(each, each))
              .withBodies(inner -> versioned(inner, before, after)));
      current.putAll(after);
    }
    return versioned;
  }

  private List<Stmt> versioned(
      List<Stmt> body, Map<Variable, Variable> before, Map<Variable, Variable> after) {
    current.putAll(before);
    List<Stmt> versioned = versioned(body);
    if (Stmt.completes(body)) {
      flowInto(after);
    }
    return versioned;
  }

  private void flowInto(Map<Variable, Variable> meeting) {
    meeting.forEach(
        (variable, version) ->
            sources.computeIfAbsent(version, absent -> new HashSet<>()).add(versionOf(variable)));
  }

  private Variable versionOf(Variable variable) {
    return current.getOrDefault(variable, variable);
  }

  private Variable readVersionOf(Variable variable) {
    read.add(versionOf(variable));
    return versionOf(variable);
  }

  private void mergeWhatIsRead() {
    while (!read.isEmpty()) {
      Variable version = read.remove();
      for (Variable source : sources.getOrDefault(version, Set.of())) {
        if (rangeOf(source) != rangeOf(version)) {
          mergedInto.put(rangeOf(source), rangeOf(version));
        }
        read.add(source);
      }
      sources.remove(version);
    }
  }

  /** The version that stands for all that this one has been merged with. */
  private Variable rangeOf(Variable version) {
    Variable range = version;
    for (Variable next = version; next != null; next = mergedInto.get(next)) {
      range = next;
    }
    mergedInto.replace(version, range);
    return range;
  }

  private List<Stmt> merged(List<Stmt> body) {
    return body.stream()
        .map(each -> renamed(each, this::rangeOf, this::rangeOf).withBodies(this::merged))
        .toList();
  }

  /** Renames what the statement itself reads and assigns, but nothing in its bodies. */
  private static Stmt renamed(
      Stmt statement, UnaryOperator<Variable> reads, UnaryOperator<Variable> assigns) {
    Stmt reading = statement.withExpression(expression -> renamed(expression, reads));
    if (reading instanceof While loop && loop.counter() != null) {
      return new While(loop.expression(), loop.body(), reads.apply(loop.counter()), loop.unroll());
    }
    return reading instanceof Assign assign
        ? new Assign(assigns.apply(assign.variable()), assign.expression())
        : reading;
  }

  private static Expr renamed(Expr expression, UnaryOperator<Variable> reads) {
    return expression instanceof Read old
        ? new Read(reads.apply(old.variable()))
        : expression.withOperands(operand -> renamed(operand, reads));
  }
}
