package io.kernelflux.internal.compiler.tree;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Stmt.Run;
import io.kernelflux.internal.compiler.tree.Stmt.While;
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
import java.util.function.ToIntFunction;

/**
 * Cuts a body into <em>stretches</em>, for a processor that runs a group's lanes in turn. One ends
 * at each barrier, so that running it for every lane keeps the barrier's promise, and wherever it
 * would grow too large. What is left calls them, under conditions that all lanes share.
 */
public final class Stretches {
  private final ToIntFunction<List<Stmt>> sizeOf;
  private final int largest;
  private final Divergence divergence;
  private final Set<Helper> made = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Helper> forEachLane = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The variables that outlive a stretch. */
  private final Set<Variable> kept = new HashSet<>();

  /** The variables of the stretches made so far. One that a second uses is kept. */
  private final Set<Variable> seen = new HashSet<>();

  /** For each block that lanes leave one by one, the flag of those that have. */
  private final Map<Label, Variable> hasLeft = new HashMap<>();

  /** The flags of the blocks that some lanes may have left by now. */
  private final Set<Variable> guards = new LinkedHashSet<>();

  /**
   * A stretch ends before its size passes {@code largest}, but never inside a branch or loop in
   * which lanes differ.
   */
  public Stretches(Divergence divergence, ToIntFunction<List<Stmt>> sizeOf, int largest) {
    this.divergence = divergence;
    this.sizeOf = sizeOf;
    this.largest = largest;
  }

  /** Whether the body is too large to stay whole, or lanes differ in it. */
  public boolean areNeededIn(List<Stmt> body) {
    return sizeOf.applyAsInt(body) / 2 > largest
        || Stmt.any(body, each -> each instanceof Barrier || divergence.diverges(each));
  }

  /**
   * What calls the body's stretches.
   *
   * @param outer the variables that the caller sets or reads
   */
  public List<Stmt> cut(List<Stmt> body, Collection<Variable> outer) {
    kept.addAll(outer);
    List<Stmt> calls = cut(body);
    kept.addAll(Stmt.variables(calls));
    return calls;
  }

  public boolean isStretch(Helper helper) {
    return made.contains(helper);
  }

  public boolean runsForEachLane(Helper stretch) {
    return forEachLane.contains(stretch);
  }

  public boolean isKept(Variable variable) {
    return kept.contains(variable);
  }

  /** Whether each lane keeps one of its own. */
  public boolean isKeptForEachLane(Variable variable) {
    return isKept(variable)
        && variable != Variable.LANE
        && (divergence.varies(variable) || hasLeft.containsValue(variable));
  }

  private List<Stmt> cut(List<Stmt> body) {
    List<Stmt> calls = new ArrayList<>();
    List<Stmt> pending = new ArrayList<>();
    int pendingSize = 0;
    for (Stmt statement : body) {
      int size = sizeOf.applyAsInt(List.of(statement));
      boolean isOpened =
          statement.has(each -> each instanceof Barrier)
              || (size > largest
                  && !statement.bodies().isEmpty()
                  && !divergence.diverges(statement));
      if (isOpened || pendingSize + size > largest) {
        flush(pending, calls);
        pendingSize = 0;
      }
      if (isOpened) {
        open(statement, calls);
      } else {
        pending.add(statement);
        pendingSize += size;
      }
    }
    flush(pending, calls);
    return calls;
  }

  /**
   * Keeps a branch, loop or block among the calls, and cuts its bodies. A barrier leaves nothing.
   */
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
    if (statement instanceof While) {
      // Even an array that only one stretch uses may be read there in the next turn.
      Stmt.variables(List.of(statement)).stream().filter(Variable::isArray).forEach(kept::add);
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
}
