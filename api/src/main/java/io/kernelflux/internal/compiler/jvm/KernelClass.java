package io.kernelflux.internal.compiler.jvm;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.V17;

import io.kernelflux.internal.compiler.tree.Divergence;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Variable.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;

/**
 * Renders a kernel as a subclass of {@link CompiledKernel}. Its methods are the helpers, and the
 * stretches of its two {@linkplain Frame frames}.
 */
final class KernelClass {
  final String name;
  final Unit unit;
  final int vectorWords;
  final SlabArray slab;
  final Frame laneFrame;

  private final Frame groupFrame;
  private final JavaFunctions javaFunctions;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final IdentityHashMap<Helper, String> methods = new IdentityHashMap<>();
  private final Deque<Helper> unwritten = new ArrayDeque<>();

  KernelClass(String name, Unit unit, int vectorWords, JavaFunctions javaFunctions) {
    this.name = name;
    this.unit = unit;
    this.vectorWords = vectorWords;
    this.javaFunctions = javaFunctions;
    this.slab = new SlabArray(unit, javaFunctions);
    this.groupFrame = new Frame(this, "group", Divergence.of(unit));
    this.laneFrame = new Frame(this, "lane", Divergence.none());
  }

  byte[] render() {
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name, null, Operations.BASE, null);
    writeRun();
    while (!unwritten.isEmpty()) {
      writeMethod(unwritten.remove());
    }
    writeConstructor();
    return writer.toByteArray();
  }

  void call(Helper helper, Bytecode code, Runnable pushArguments) {
    String replacer = frameOf(helper) != null ? null : javaFunctions.ownerOf(helper);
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
    boolean isCut = groupFrame.stretches.areNeededIn(unit.body());
    List<Stmt> body = isCut ? groupFrame.stretches.cut(unit.body(), outer) : unit.body();
    MethodBody method = new MethodBody(this, code, isCut ? groupFrame : null);
    Values values = method.values;
    for (int i = 0; i < unit.parameters().size(); i++) {
      Variable parameter = unit.parameters().get(i);
      int position = i;
      values.assign(parameter, () -> pushArgument(arguments, position, parameter, code));
    }
    groupFrame.fetchOwnArrays(isCut ? List.of() : body, code);
    given.forEach(variable -> values.assign(variable, () -> pushGiven(variable, next, code)));
    given.retainAll(List.of(Variable.INDEX, Variable.INDEX_X, Variable.GROUP));
    Label start = code.mark(new Label());
    Label done = new Label();
    code.load(next);
    code.load(end);
    code.jump(IF_ICMPGE, done);
    given.forEach(variable -> values.assign(variable, () -> pushGiven(variable, next, code)));
    method.add(body);
    code.increment(next, 1);
    code.jump(GOTO, start);
    code.mark(done);
    groupFrame.forgetArrays(isCut ? unit.parameters() : List.of(), code);
    code.end(Type.VOID);
  }

  private void writeMethod(Helper helper) {
    Bytecode code =
        begin(ACC_PRIVATE, requireNonNull(methods.get(helper)), Bytecode.descriptor(helper));
    helper.parameters().forEach(code::slot);
    slab.findStart(helper.body(), code);
    Frame frame = frameOf(helper);
    List<Variable> result =
        helper.result().type == Type.VOID ? List.of() : List.of(helper.result());
    if (frame != null) {
      frame.writeStretch(helper, code);
    } else {
      laneFrame.fetchOwnArrays(helper.body(), code);
      laneFrame.add(helper.body(), helper.parameters(), result, code);
    }
    result.forEach(code::load);
    code.end(helper.result().type);
  }

  private void writeConstructor() {
    Bytecode code = begin(ACC_PUBLIC, "<init>", "()V");
    code.loadThis();
    code.call(INVOKESPECIAL, Operations.BASE, "<init>", "()V");
    groupFrame.declareFields(writer, code);
    laneFrame.declareFields(writer, code);
    code.end(Type.VOID);
  }

  /** The frame that has this as a stretch, or null for one of the source's helpers. */
  private @Nullable Frame frameOf(Helper helper) {
    if (groupFrame.stretches.isStretch(helper)) {
      return groupFrame;
    }
    return laneFrame.stretches.isStretch(helper) ? laneFrame : null;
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

  private Bytecode begin(int access, String method, String descriptor) {
    return new Bytecode(writer.visitMethod(access, method, descriptor, null, null));
  }
}
