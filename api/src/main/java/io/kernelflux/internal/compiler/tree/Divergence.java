package io.kernelflux.internal.compiler.tree;

import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.Block;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.If;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Stmt.While;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Finds what can differ between the lanes of a group: whatever depends on {@code LANE}, on a
 * private array or on an atomic's result, by its value or by the conditions around it. A load at an
 * index that all lanes share does not differ, unless the kernel has a race.
 */
public final class Divergence {
  private final Set<Variable> varying = new HashSet<>();
  private final Set<Stmt> divergent = Collections.newSetFromMap(new IdentityHashMap<>());

  private Divergence() {}

  /** For code that one lane runs by itself. */
  public static Divergence none() {
    return new Divergence();
  }

  /**
   * Analyses a kernel's body.
   *
   * @throws KernelCompileException if only some lanes could reach a barrier
   */
  public static Divergence of(Unit unit) {
    Divergence found = new Divergence();
    if (unit.indexed() || unit.lanes() == 1) {
      return found;
    }
    for (Variable variable : Stmt.variables(unit.body())) {
      if (variable == Variable.LANE || variable.storage == Variable.Storage.PRIVATE) {
        found.varying.add(variable);
      }
    }
    for (int known = -1; known < found.size(); ) {
      known = found.size();
      found.walk(unit.body(), false, new HashSet<>());
    }
    return found;
  }

  public boolean varies(Variable variable) {
    return varying.contains(variable);
  }

  /** Whether lanes can differ in whether they run the statement, or in what it reads or assigns. */
  public boolean diverges(Stmt statement) {
    return divergent.contains(statement);
  }

  private int size() {
    return varying.size() + divergent.size();
  }

  /**
   * Marks a body's statements.
   *
   * @param onlySome whether a condition around them differs between lanes
   * @param left the enclosing blocks that some lanes have left
   */
  private void walk(List<Stmt> body, boolean onlySome, Set<Label> left) {
    for (Stmt statement : body) {
      Expr evaluated = statement.expression();
      boolean setsOwn = statement instanceof Assign assign && varies(assign.variable());
      if (onlySome
          || !left.isEmpty()
          || setsOwn
          || (evaluated != null && evaluated.has(this::differs))) {
        divergent.add(statement);
      }
      boolean diverges = diverges(statement);
      if (diverges && statement instanceof Assign assign) {
        varying.add(assign.variable());
      } else if (diverges && statement instanceof Exit exit) {
        left.add(exit.label());
      } else if (diverges && statement instanceof Barrier barrier) {
        throw barrier
            .at()
            .error(
                "all lanes must reach this together, but a condition that can differ between lanes decides whether they do.");
      }
      Set<Label> before = Set.copyOf(left);
      for (List<Stmt> inner : statement.bodies()) {
        Set<Label> leftInside = new HashSet<>(before);
        walk(inner, choosesACopy(statement) ? onlySome : diverges, leftInside);
        left.addAll(leftInside);
      }
      if (statement instanceof Block block) {
        left.remove(block.label());
      } else if (statement instanceof While && !left.isEmpty()) {
        divergent.add(statement); // Its next turn lacks the lanes that have left.
      }
    }
  }

  /** Lanes that choose between two copies of one loop, with and without checks, still agree. */
  @SuppressWarnings("ReferenceEquality") // Only copies share the very same test.
  private static boolean choosesACopy(Stmt statement) {
    return statement instanceof If choice
        && choice.then().size() == 1
        && choice.otherwise().size() == 1
        && choice.then().get(0) instanceof While loop
        && loop.counter() != null
        && loop.expression() == choice.otherwise().get(0).expression();
  }

  private boolean differs(Expr part) {
    if (part instanceof Read read) {
      return varies(read.variable());
    }
    return part instanceof Call call
        ? !call.helper().atomic().isEmpty()
        : part instanceof Apply apply && apply.op().isAtomic();
  }
}
