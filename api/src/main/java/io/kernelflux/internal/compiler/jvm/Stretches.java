package io.kernelflux.internal.compiler.jvm;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.tree.Divergence;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Helper;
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
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a body into <em>stretches</em>, each of which becomes a method. One ends at each barrier, so
 * that running it for all lanes in turn keeps the barrier's promise, and wherever it would outgrow
 * what HotSpot compiles. What is left calls them, under conditions that all lanes share.
 */
final class Stretches {
  /** HotSpot compiles no method of over 8,000 bytes. */
  private static final int MAX_WHOLE_BYTES = 7500;

  /** Leaves room for fetching and saving variables. */
  private static final int MAX_STRETCH_BYTES = 3500;

  private final Divergence divergence;
  private final Set<Helper> made = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Helper> forEachLane = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The variables that outlive a stretch, and those that have been seen in one. */
  private final Set<Variable> kept = new HashSet<>();

  private final Set<Variable> seen = new HashSet<>();

  /** For each block that lanes leave one by one, the flag of those that have. */
  private final Map<Label, Variable> hasLeft = new HashMap<>();

  /** The flags of the blocks that some lanes may have left by now. */
  private final Set<Variable> guards = new LinkedHashSet<>();

  Stretches(Divergence divergence) {
    this.divergence = divergence;
  }

  boolean areNeededIn(List<Stmt> body) {
    return bytes(body) > MAX_WHOLE_BYTES
        || Stmt.any(body, each -> each instanceof Barrier || divergence.diverges(each));
  }

  /**
   * What calls the body's stretches.
   *
   * @param outer the variables that the caller sets or reads
   */
  List<Stmt> cut(List<Stmt> body, Collection<Variable> outer) {
    kept.addAll(outer);
    List<Stmt> calls = cut(body);
    kept.addAll(Stmt.variables(calls));
    return calls;
  }

  boolean isStretch(Helper helper) {
    return made.contains(helper);
  }

  boolean runsForEachLane(Helper stretch) {
    return forEachLane.contains(stretch);
  }

  boolean isKept(Variable variable) {
    return kept.contains(variable);
  }

  /** Whether each lane keeps one of its own. */
  boolean isKeptForEachLane(Variable variable) {
    return isKept(variable) && (divergence.varies(variable) || hasLeft.containsValue(variable));
  }

  private List<Stmt> cut(List<Stmt> body) {
    List<Stmt> calls = new ArrayList<>();
    List<Stmt> pending = new ArrayList<>();
    int pendingBytes = 0;
    for (Stmt statement : body) {
      int size = bytes(List.of(statement));
      boolean isOpened =
          statement.has(each -> each instanceof Barrier)
              || (size > MAX_STRETCH_BYTES
                  && !statement.bodies().isEmpty()
                  && !divergence.diverges(statement));
      if (isOpened || pendingBytes + size > MAX_STRETCH_BYTES) {
        flush(pending, calls);
        pendingBytes = 0;
      }
      if (isOpened) {
        open(statement, calls);
      } else {
        pending.add(statement);
        pendingBytes += size;
      }
    }
    flush(pending, calls);
    return calls;
  }

  private void open(Stmt statement, List<Stmt> calls) {
    Variable flag = null;
    if (statement instanceof Block block
        && block.has(
            each ->
                each instanceof Exit exit
                    && exit.label() == block.label()
                    && divergence.diverges(exit))) {
      flag = Variable.scalar("hasLeft", Type.BOOLEAN, true);
      hasLeft.put(block.label(), flag);
      addStretch(List.of(new Assign(flag, Const.of(false))), true, calls);
    }
    if (!(statement instanceof Barrier)) {
      calls.add(statement.withBodies(this::cut));
    }
    guards.remove(flag);
  }

  /** Statements at either end that no lane does differently are run only once. */
  private void flush(List<Stmt> pending, List<Stmt> calls) {
    int from = 0;
    int to = pending.size();
    while (from < to && !pending.get(from).has(divergence::diverges)) {
      from++;
    }
    while (from < to && !pending.get(to - 1).has(divergence::diverges)) {
      to--;
    }
    addStretch(pending.subList(0, from), false, calls);
    addStretch(pending.subList(from, to), true, calls);
    addStretch(pending.subList(to, pending.size()), false, calls);
    pending.clear();
  }

  /** An exit from a block beyond the stretch sets a flag, and ends the stretch. */
  private void addStretch(List<Stmt> statements, boolean isForEachLane, List<Stmt> calls) {
    if (statements.isEmpty()) {
      return;
    }
    Label end = new Label();
    List<Stmt> guarded = new ArrayList<>();
    for (Variable guard : isForEachLane ? guards : Set.<Variable>of()) {
      guarded.add(new If(new Read(guard), List.of(new Exit(end)), List.of()));
    }
    Map<Label, Variable> allLeave = new LinkedHashMap<>();
    guarded.addAll(redirect(statements, end, new HashSet<>(), allLeave));
    List<Stmt> body = new ArrayList<>();
    allLeave.values().forEach(flag -> body.add(new Assign(flag, Const.of(false))));
    body.add(new Block(end, guarded));
    for (Variable variable : Stmt.variables(body)) {
      if (!seen.add(variable)) {
        kept.add(variable);
      }
    }
    Helper stretch =
        new Helper(
            "stretch",
            List.of(),
            Variable.scalar("result", Type.VOID, false),
            body,
            true,
            Set.of());
    made.add(stretch);
    if (isForEachLane) {
      forEachLane.add(stretch);
    }
    calls.add(new Run(Call.of(stretch, List.of())));
    allLeave.forEach(
        (label, flag) -> calls.add(new If(new Read(flag), List.of(new Exit(label)), List.of())));
  }

  private List<Stmt> redirect(
      List<Stmt> body, Label end, Set<Label> inner, Map<Label, Variable> allLeave) {
    List<Stmt> redirected = new ArrayList<>();
    for (Stmt statement : body) {
      if (statement instanceof Block block) {
        inner.add(block.label());
      }
      if (!(statement instanceof Exit exit) || inner.contains(exit.label())) {
        redirected.add(statement.withBodies(each -> redirect(each, end, inner, allLeave)));
        continue;
      }
      Variable flag =
          divergence.diverges(exit)
              ? requireNonNull(hasLeft.get(exit.label()))
              : allLeave.computeIfAbsent(
                  exit.label(), label -> Variable.scalar("allLeave", Type.BOOLEAN, true));
      if (divergence.diverges(exit)) {
        guards.add(flag);
      }
      redirected.addAll(List.of(new Assign(flag, Const.of(true)), new Exit(end)));
    }
    return redirected;
  }

  /** An estimate of the bytecode, on the high side. */
  private static int bytes(List<Stmt> body) {
    int[] total = {0};
    Stmt.visit(body, statement -> total[0] += statement instanceof While ? 10 : 3);
    Stmt.visitExpressions(body, part -> total[0] += bytes(part));
    return total[0];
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
