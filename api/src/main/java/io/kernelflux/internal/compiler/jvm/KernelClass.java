package io.kernelflux.internal.compiler.jvm;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V17;

import io.kernelflux.internal.compiler.tree.Divergence;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stretches;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Variable.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;

/**
 * Renders a kernel as a subclass of {@link CompiledKernel}. Helpers and {@link Stretches} are its
 * methods. Its fields are the kernel's own arrays, and what stretches hand to each other.
 */
final class KernelClass {
  private final String name;
  private final Unit unit;
  private final int vectorWords;
  private final JavaFunctions javaFunctions;
  private final Stretches stretches;
  private final SlabArray slab;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final Map<Variable, String> fields = new LinkedHashMap<>();
  private final IdentityHashMap<Helper, String> methods = new IdentityHashMap<>();
  private final Deque<Helper> unwritten = new ArrayDeque<>();

  KernelClass(String name, Unit unit, int vectorWords, JavaFunctions javaFunctions) {
    this.name = name;
    this.unit = unit;
    this.vectorWords = vectorWords;
    this.javaFunctions = javaFunctions;
    this.slab = new SlabArray(unit, javaFunctions);
    this.stretches = new Stretches(Divergence.of(unit), CodeSize::bytes, CodeSize.LARGEST_STRETCH);
  }

  byte[] render() {
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name, null, Operations.BASE, null);
    writeRun();
    while (!unwritten.isEmpty()) {
      Helper helper = unwritten.remove();
      Bytecode code =
          begin(ACC_PRIVATE, requireNonNull(methods.get(helper)), Bytecode.descriptor(helper));
      if (stretches.isStretch(helper)) {
        writeStretch(helper, code);
      } else {
        writeHelper(helper, code);
      }
      code.end(helper.result().type);
    }
    writeConstructor();
    return writer.toByteArray();
  }

  boolean isChecked() {
    return unit.checked();
  }

  SlabArray slab() {
    return slab;
  }

  int vectorWords() {
    return vectorWords;
  }

  void call(Helper helper, Bytecode code, Runnable pushArguments) {
    String replacer = stretches.isStretch(helper) ? null : javaFunctions.ownerOf(helper);
    if (replacer != null) {
      pushArguments.run();
      code.call(INVOKESTATIC, replacer, helper.name(), Bytecode.descriptor(helper));
      return;
    }
    if (methods.putIfAbsent(helper, helper.name() + "_" + methods.size()) == null) {
      unwritten.add(helper);
    }
    code.loadThis();
    pushArguments.run();
    code.call(
        INVOKESPECIAL, name, requireNonNull(methods.get(helper)), Bytecode.descriptor(helper));
  }

  void getField(Variable variable, Bytecode code) {
    code.loadThis();
    code.field(GETFIELD, name, fieldOf(variable), fieldType(variable));
  }

  void putField(Variable variable, Bytecode code, Runnable pushValue) {
    code.loadThis();
    pushValue.run();
    code.field(PUTFIELD, name, fieldOf(variable), fieldType(variable));
  }

  /** The loop over indices or groups has the body inside it, so no limit on inlining applies. */
  private void writeRun() {
    Bytecode code = begin(ACC_PUBLIC, "run", "([Ljava/lang/Object;II)V");
    Variable arguments = new Variable("arguments", Type.INT, Storage.REFERENCE, false, 0);
    Variable next = Variable.scalar("next", Type.INT, true);
    Variable end = Variable.scalar("end", Type.INT, false);
    List.of(arguments, next, end).forEach(code::slot);
    slab.findStart(unit.body(), code);
    Set<Variable> given = Stmt.variables(unit.body());
    given.removeIf(variable -> variable.storage != Storage.GIVEN || variable == Variable.LANE);
    List<Variable> outer = new ArrayList<>(unit.parameters());
    outer.addAll(given);
    boolean isCut = stretches.areNeededIn(unit.body());
    List<Stmt> body = isCut ? stretches.cut(unit.body(), outer) : unit.body();
    Values values = new Values(this, code, isCut);
    for (int i = 0; i < unit.parameters().size(); i++) {
      Variable parameter = unit.parameters().get(i);
      int position = i;
      values.assign(parameter, () -> pushArgument(arguments, position, parameter, code));
    }
    fetchOwnArrays(isCut ? List.of() : body, code);
    given.forEach(variable -> values.assign(variable, () -> pushGiven(variable, next, code)));
    given.retainAll(List.of(Variable.INDEX, Variable.INDEX_X, Variable.GROUP));
    Label start = code.mark(new Label());
    Label done = new Label();
    code.load(next);
    code.load(end);
    code.jump(IF_ICMPGE, done);
    given.forEach(variable -> values.assign(variable, () -> pushGiven(variable, next, code)));
    new MethodBody(this, code, values).add(body);
    code.increment(next, 1);
    code.jump(GOTO, start);
    code.mark(done);
    forgetArrays(isCut ? unit.parameters() : List.of(), code);
    code.end(Type.VOID);
  }

  private void writeHelper(Helper helper, Bytecode code) {
    helper.parameters().forEach(code::slot);
    slab.findStart(helper.body(), code);
    boolean isCut = stretches.areNeededIn(helper.body());
    Values values = new Values(this, code, isCut);
    if (isCut) {
      List<Variable> outer = new ArrayList<>(helper.parameters());
      outer.add(helper.result());
      List<Stmt> calls = stretches.cut(helper.body(), outer);
      helper.parameters().forEach(each -> putField(each, code, () -> code.load(each)));
      new MethodBody(this, code, values).add(calls);
      forgetArrays(helper.parameters(), code);
    } else {
      fetchOwnArrays(helper.body(), code);
      new MethodBody(this, code, values).add(helper.body());
    }
    if (helper.result().type != Type.VOID) {
      values.push(helper.result());
    }
  }

  /**
   * A scalar that lanes agree on has one field. Each lane starts from its old value, and the last
   * lane's result is written back.
   */
  private void writeStretch(Helper stretch, Bytecode code) {
    slab.findStart(stretch.body(), code);
    boolean loops = stretches.runsForEachLane(stretch);
    Set<Variable> fetched = Stmt.variables(stretch.body());
    fetched.removeIf(each -> each == Variable.LANE || !(each.isArray() || stretches.isKept(each)));
    Set<Variable> saved = Stmt.assigned(stretch.body());
    saved.retainAll(fetched);
    Predicate<Variable> isForEachTurn = each -> isForEachLane(each) || saved.contains(each);
    fetched.stream().filter(isForEachTurn.negate()).forEach(each -> fetch(each, code));
    code.push(0);
    code.store(Variable.LANE);
    Label start = code.mark(new Label());
    fetched.stream().filter(isForEachTurn).forEach(each -> fetch(each, code));
    new MethodBody(this, code, new Values(this, code, false)).add(stretch.body());
    for (Variable variable : saved) {
      if (isForEachLane(variable)) {
        getField(variable, code);
        code.load(Variable.LANE);
        code.load(variable);
        code.add(IASTORE, variable.type);
      }
    }
    if (loops) {
      code.increment(Variable.LANE, 1);
      code.load(Variable.LANE);
      code.push(unit.lanes());
      code.jump(IF_ICMPLT, start);
    }
    saved.removeIf(this::isForEachLane);
    saved.forEach(variable -> putField(variable, code, () -> code.load(variable)));
  }

  private void writeConstructor() {
    Bytecode code = begin(ACC_PUBLIC, "<init>", "()V");
    code.loadThis();
    code.call(INVOKESPECIAL, Operations.BASE, "<init>", "()V");
    for (Variable variable : fields.keySet()) {
      writer.visitField(ACC_PRIVATE, fieldOf(variable), fieldType(variable), null, null);
      List<Integer> lengths =
          new ArrayList<>(isForEachLane(variable) ? List.of(unit.lanes()) : List.of());
      lengths.addAll(
          variable.length > 0 && !slab.isNamedBy(variable) ? List.of(variable.length) : List.of());
      if (!lengths.isEmpty()) {
        putField(
            variable,
            code,
            () -> {
              lengths.forEach(code::push);
              code.newArray(fieldType(variable), lengths.size());
            });
      }
    }
    code.end(Type.VOID);
  }

  private void fetchOwnArrays(List<Stmt> body, Bytecode code) {
    for (Variable variable : Stmt.variables(body)) {
      if (variable.length > 0) {
        fetch(variable, code);
      }
    }
  }

  private void fetch(Variable variable, Bytecode code) {
    getField(variable, code);
    if (isForEachLane(variable)) {
      code.load(Variable.LANE);
      code.add(IALOAD, Bytecode.descriptor(variable));
    }
    code.store(variable);
  }

  /** Clears the fields that hold arguments, or an idle kernel would keep freed buffers alive. */
  private void forgetArrays(List<Variable> parameters, Bytecode code) {
    for (Variable parameter : parameters) {
      if (parameter.isArray()) {
        putField(parameter, code, () -> code.add(ACONST_NULL));
      }
    }
  }

  private static void pushArgument(
      Variable arguments, int position, Variable parameter, Bytecode code) {
    code.load(arguments);
    code.push(position);
    code.add(AALOAD);
    String type = Bytecode.descriptor(parameter);
    code.castTo(parameter.isArray() ? type : "java/lang/Number");
    if (!parameter.isArray()) {
      code.call(INVOKEVIRTUAL, "java/lang/Number", parameter.type + "Value", "()" + type);
    }
  }

  private static void pushGiven(Variable given, Variable next, Bytecode code) {
    String field =
        switch (given.name) {
          case "ITERATION" -> "iteration";
          case "GROUPS" -> "groups";
          case "INDEX_X" -> "rowStart";
          case "INDEX_Y" -> "y";
          case "INDEX_Z" -> "z";
          default -> null;
        };
    if (field == null || given == Variable.INDEX_X) {
      code.load(next);
    }
    if (field != null) {
      code.loadThis();
      code.field(GETFIELD, Operations.BASE, field, "I");
    }
    if (given == Variable.INDEX_X) {
      code.add(ISUB);
    }
  }

  private boolean isForEachLane(Variable variable) {
    return stretches.isKeptForEachLane(variable);
  }

  private String fieldOf(Variable variable) {
    return fields.computeIfAbsent(variable, absent -> variable.name + "_" + fields.size());
  }

  private String fieldType(Variable variable) {
    return isForEachLane(variable)
        ? "[" + Bytecode.descriptor(variable)
        : Bytecode.descriptor(variable);
  }

  private Bytecode begin(int access, String method, String descriptor) {
    return new Bytecode(writer.visitMethod(access, method, descriptor, null, null));
  }
}
