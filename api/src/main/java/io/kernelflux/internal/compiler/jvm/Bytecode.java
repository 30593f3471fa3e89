package io.kernelflux.internal.compiler.jvm;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** The instructions of one method, in terms of the language's types. */
final class Bytecode {
  static final String VECTOR = "jdk/incubator/vector/LongVector";

  private final MethodVisitor out;
  private final Map<Variable, Integer> slots = new HashMap<>();
  private int nextSlot = 1;
  private int line;

  Bytecode(MethodVisitor out) {
    this.out = out;
    out.visitCode();
  }

  static String descriptor(Type type) {
    return switch (type) {
      case VOID -> "V";
      case BOOLEAN -> "Z";
      case BYTE -> "B";
      case SHORT -> "S";
      case INT -> "I";
      case LONG -> "J";
      case FLOAT -> "F";
      case DOUBLE -> "D";
      case BITS -> "L" + VECTOR + ";";
    };
  }

  static String descriptor(Variable variable) {
    return variable.isArray() ? "[" + descriptor(variable.type) : descriptor(variable.type);
  }

  static String descriptor(Helper helper) {
    StringBuilder text = new StringBuilder("(");
    helper.parameters().forEach(parameter -> text.append(descriptor(parameter)));
    return text.append(')').append(descriptor(helper.result())).toString();
  }

  /** Slots are given in order of first mention, so a method's parameters must come first. */
  int slot(Variable variable) {
    Integer slot = slots.putIfAbsent(variable, nextSlot);
    if (slot != null) {
      return slot;
    }
    int taken = nextSlot;
    nextSlot += !variable.isArray() && variable.type.bytes() == 8 ? 2 : 1;
    return taken;
  }

  void load(Variable variable) {
    out.visitVarInsn(opcode(descriptor(variable), ILOAD), slot(variable));
  }

  void store(Variable variable) {
    out.visitVarInsn(opcode(descriptor(variable), ISTORE), slot(variable));
  }

  void increment(Variable variable, int by) {
    out.visitIincInsn(slot(variable), by);
  }

  void loadThis() {
    out.visitVarInsn(ALOAD, 0);
  }

  void push(int value) {
    if (value >= -1 && value <= 5) {
      out.visitInsn(ICONST_0 + value);
    } else if (value == (short) value) {
      out.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
    } else {
      out.visitLdcInsn(value);
    }
  }

  void push(Const constant) {
    switch (constant.type()) {
      case LONG, DOUBLE -> out.visitLdcInsn(constant.value());
      case FLOAT -> out.visitLdcInsn(constant.value().floatValue());
      default -> push(constant.value().intValue());
    }
  }

  void add(int instruction) {
    out.visitInsn(instruction);
  }

  /** Adds what the instruction for ints is for this type. */
  void add(int forInts, Type type) {
    add(forInts, descriptor(type));
  }

  void add(int forInts, String descriptor) {
    out.visitInsn(opcode(descriptor, forInts));
  }

  void field(int instruction, String owner, String name, String descriptor) {
    out.visitFieldInsn(instruction, owner, name, descriptor);
  }

  void call(int instruction, String owner, String name, String descriptor) {
    out.visitMethodInsn(instruction, owner, name, descriptor, false);
  }

  void castTo(String internalName) {
    out.visitTypeInsn(CHECKCAST, internalName);
  }

  void newArray(String descriptor, List<Integer> lengths) {
    lengths.forEach(this::push);
    out.visitMultiANewArrayInsn(descriptor, lengths.size());
  }

  void jump(int instruction, Label target) {
    out.visitJumpInsn(instruction, target);
  }

  Label mark(Label label) {
    out.visitLabel(label);
    return label;
  }

  /** Makes a stack trace blame this line of the source for what follows. */
  void blame(int sourceLine) {
    if (sourceLine != line) {
      out.visitLineNumber(sourceLine, mark(new Label()));
      line = sourceLine;
    }
  }

  void end(Type result) {
    add(IRETURN, result);
    out.visitMaxs(0, 0);
    out.visitEnd();
  }

  private static int opcode(String descriptor, int forInts) {
    return org.objectweb.asm.Type.getType(descriptor).getOpcode(forInts);
  }
}
