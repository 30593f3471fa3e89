package io.kernelflux.internal.compiler.jvm;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import io.kernelflux.internal.compiler.tree.Divergence;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stretches;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;

/**
 * The {@link Stretches} of a kernel's class as methods, and the fields in which they hand variables
 * to each other. A class has two frames. One cuts the kernel's body, for the whole group. The other
 * cuts what a lane runs by itself: a large helper, or a large branch in which lanes differ.
 */
final class Frame {
  final Stretches stretches;

  private final KernelClass owner;
  private final String prefix;
  private final Map<Variable, String> fields = new LinkedHashMap<>();

  Frame(KernelClass owner, String prefix, Divergence divergence) {
    this.owner = owner;
    this.prefix = prefix;
    this.stretches = new Stretches(divergence, CodeSize::bytes, CodeSize.LARGEST_STRETCH);
  }

  void getField(Variable variable, Bytecode code) {
    code.loadThis();
    code.field(GETFIELD, owner.name, fieldOf(variable), fieldType(variable));
  }

  void putField(Variable variable, Bytecode code, Runnable pushValue) {
    code.loadThis();
    pushValue.run();
    code.field(PUTFIELD, owner.name, fieldOf(variable), fieldType(variable));
  }

  /**
   * Adds statements to a method: as they are if they fit, or else as calls of their stretches.
   *
   * @param inputs the method's variables that have a value before them
   * @param outputs those that it reads after them
   */
  void add(
      List<Stmt> body, Collection<Variable> inputs, Collection<Variable> outputs, Bytecode code) {
    if (!stretches.areNeededIn(body)) {
      new MethodBody(owner, code, null).add(body);
      return;
    }
    List<Stmt> calls =
        stretches.cut(body, Stream.concat(inputs.stream(), outputs.stream()).toList());
    inputs.forEach(input -> putField(input, code, () -> code.load(input)));
    new MethodBody(owner, code, this).add(calls);
    forgetArrays(inputs, code);
    outputs.forEach(output -> fetch(output, code));
  }

  /**
   * A scalar that lanes agree on has one field. Each lane starts from its old value, and the last
   * lane's result is written back.
   */
  void writeStretch(Helper stretch, Bytecode code) {
    Set<Variable> fetched = Stmt.variables(stretch.body());
    fetched.removeIf(each -> !(each.isArray() || stretches.isKept(each)));
    Set<Variable> saved = Stmt.assigned(stretch.body());
    saved.retainAll(fetched);
    if (stretches.runsForEachLane(stretch)) {
      loopOverLanes(stretch.body(), fetched, saved, code);
    } else {
      fetched.forEach(each -> fetch(each, code));
      new MethodBody(owner, code, null).add(stretch.body());
    }
    saved.removeIf(stretches::isKeptForEachLane);
    saved.forEach(variable -> putField(variable, code, () -> code.load(variable)));
  }

  /** Gives a method the arrays that the statements declare, which outlive each run. */
  void fetchOwnArrays(List<Stmt> body, Bytecode code) {
    for (Variable variable : Stmt.variables(body)) {
      if (variable.length > 0) {
        fetch(variable, code);
      }
    }
  }

  /** Clears the fields that hold arguments, or an idle kernel would keep freed buffers alive. */
  void forgetArrays(Collection<Variable> variables, Bytecode code) {
    for (Variable variable : variables) {
      if (variable.isArray() && variable.length == 0) {
        putField(variable, code, () -> code.add(ACONST_NULL));
      }
    }
  }

  /** Declares the fields, and has the constructor make their arrays. */
  void declareFields(ClassWriter writer, Bytecode constructor) {
    for (Variable variable : fields.keySet()) {
      writer.visitField(ACC_PRIVATE, fieldOf(variable), fieldType(variable), null, null);
      List<Integer> lengths = new ArrayList<>();
      if (stretches.isKeptForEachLane(variable)) {
        lengths.add(owner.unit.lanes());
      }
      if (variable.length > 0 && !owner.slab.isNamedBy(variable)) {
        lengths.add(variable.length);
      }
      if (!lengths.isEmpty()) {
        putField(variable, constructor, () -> constructor.newArray(fieldType(variable), lengths));
      }
    }
  }

  private void loopOverLanes(
      List<Stmt> body, Set<Variable> fetched, Set<Variable> saved, Bytecode code) {
    fetched.remove(Variable.LANE);
    Predicate<Variable> isForEachTurn =
        each -> stretches.isKeptForEachLane(each) || saved.contains(each);
    fetched.stream().filter(isForEachTurn.negate()).forEach(each -> fetch(each, code));
    code.push(0);
    code.store(Variable.LANE);
    Label start = code.mark(new Label());
    fetched.stream().filter(isForEachTurn).forEach(each -> fetch(each, code));
    fetched.add(Variable.LANE);
    owner.laneFrame.add(body, fetched, saved, code);
    for (Variable variable : saved) {
      if (stretches.isKeptForEachLane(variable)) {
        getField(variable, code);
        code.load(Variable.LANE);
        code.load(variable);
        code.add(IASTORE, variable.type);
      }
    }
    code.increment(Variable.LANE, 1);
    code.load(Variable.LANE);
    code.push(owner.unit.lanes());
    code.jump(IF_ICMPLT, start);
  }

  private void fetch(Variable variable, Bytecode code) {
    getField(variable, code);
    if (stretches.isKeptForEachLane(variable)) {
      code.load(Variable.LANE);
      code.add(IALOAD, Bytecode.descriptor(variable));
    }
    code.store(variable);
  }

  private String fieldOf(Variable variable) {
    return fields.computeIfAbsent(variable, absent -> prefix + fields.size() + "_" + variable.name);
  }

  private String fieldType(Variable variable) {
    return (stretches.isKeptForEachLane(variable) ? "[" : "") + Bytecode.descriptor(variable);
  }
}
