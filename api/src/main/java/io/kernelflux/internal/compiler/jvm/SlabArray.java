package io.kernelflux.internal.compiler.jvm;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IMUL;

import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The array that a kernel keeps in the {@link Slab}, if any: the first long array of its body that
 * is large enough to be a table and fits a slot. It must be a group kernel of one lane, without
 * checks.
 */
final class SlabArray {
  private static final int LEAST_WORDS = 2048;

  private final Variable start = Variable.scalar("start", Type.INT, false);

  /** The array, and the helpers' parameters that stand for it. */
  private final Set<Variable> names = new HashSet<>();

  /** Parameters that are given another array, or that Java code reads. */
  private final Set<Variable> unfit = new HashSet<>();

  SlabArray(Unit unit, JavaFunctions javaFunctions) {
    boolean isSerial = unit.lanes() == 1 && !unit.indexed() && !unit.checked();
    for (Variable array : Stmt.variables(unit.body())) {
      boolean fits = array.length >= LEAST_WORDS && array.length <= Slab.SLOT_WORDS;
      if (fits && array.type == Type.LONG && names.isEmpty() && isSerial) {
        names.add(array);
      }
    }
    if (names.isEmpty()) {
      return;
    }
    follow(unit.body(), javaFunctions);
    // A helper comes before its callers, so its parameters are known when its turn comes.
    for (int i = unit.helpers().size() - 1; i >= 0; i--) {
      follow(unit.helpers().get(i).body(), javaFunctions);
    }
    if (!Collections.disjoint(names, unfit)) {
      names.clear();
    }
  }

  boolean exists() {
    return !names.isEmpty();
  }

  boolean isNamedBy(Variable variable) {
    return names.contains(variable);
  }

  /** Comes first in a method. The mask changes no slot, but shows the JIT its range. */
  void findStart(List<Stmt> body, Bytecode code) {
    if (!exists() || Collections.disjoint(names, Stmt.variables(body))) {
      return;
    }
    code.loadThis();
    code.field(GETFIELD, Operations.BASE, "slot", "I");
    code.push(Slab.SLOTS - 1);
    code.add(IAND);
    code.push(Slab.SLOT_WORDS);
    code.add(IMUL);
    code.push(Slab.FIRST);
    code.add(IADD);
    code.store(start);
  }

  /** Pushes the slab, and where the array begins in it. */
  void pushStart(Bytecode code) {
    code.field(GETSTATIC, Slab.class.getName().replace('.', '/'), "WORDS", "[J");
    code.load(start);
  }

  private void follow(List<Stmt> body, JavaFunctions javaFunctions) {
    Stmt.visitExpressions(
        body,
        expression -> {
          if (expression instanceof Call call) {
            for (int i = 0; i < call.operands().size(); i++) {
              Variable parameter = call.helper().parameters().get(i);
              boolean passes =
                  call.operands().get(i) instanceof Read read && isNamedBy(read.variable());
              (passes ? names : unfit).add(parameter);
              if (javaFunctions.ownerOf(call.helper()) != null) {
                unfit.add(parameter);
              }
            }
          }
        });
  }
}
