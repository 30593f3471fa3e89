package io.kernelflux.internal.compiler.jvm;

import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LCMP;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Renders expressions. The JVM's own checks of indices and divisors are the language's. */
final class Values {
  private final KernelClass owner;
  private final Bytecode code;

  /** Holds the variables of a method that calls stretches. Other methods have their own. */
  private final @Nullable Frame frame;

  Values(KernelClass owner, Bytecode code, @Nullable Frame frame) {
    this.owner = owner;
    this.code = code;
    this.frame = frame;
  }

  void push(Expr expression) {
    if (expression instanceof Const constant) {
      code.push(constant);
    } else if (expression instanceof Read read) {
      push(read.variable());
    } else if (expression instanceof Call call) {
      owner.call(call.helper(), code, () -> call.operands().forEach(this::push));
    } else {
      pushResult((Apply) expression);
    }
  }

  void push(Variable variable) {
    if (frame != null) {
      frame.getField(variable, code);
    } else {
      code.load(variable);
    }
  }

  void assign(Variable variable, Runnable pushValue) {
    if (frame != null) {
      frame.putField(variable, code, pushValue);
    } else {
      pushValue.run();
      code.store(variable);
    }
  }

  /** HotSpot finds counted loops more easily, and inlines more, with the short instruction. */
  void assign(Variable variable, Expr value) {
    if (frame == null
        && variable.type == Type.INT
        && value instanceof Apply sum
        && sum.op() == Op.ADD
        && sum.operand(0) instanceof Read read
        && read.variable() == variable
        && sum.operand(1) instanceof Const by
        && by.asLong() == (short) by.asLong()) {
      code.increment(variable, (int) by.asLong());
    } else if (variable.type == Type.BITS) {
      assign(variable, () -> new VectorOperations(owner.vectorWords, code, this).pushExact(value));
    } else {
      assign(variable, () -> push(value));
    }
  }

  /** Pushes an access's array, and its index as an int. */
  void pushElement(Apply access, int elements) {
    Expr index = access.operand(1);
    if (owner.slab.isNamedBy(access.array())) {
      owner.slab.pushStart(code);
      Operations.convert(Type.INT, index.type(), code);
      push(index);
      code.add(IADD, index.type());
      Operations.convert(index.type(), Type.INT, code);
      return;
    }
    push(access.array());
    push(index);
    code.blame(access.line());
    if (index.type() == Type.LONG || (elements > 1 && owner.unit.checked())) {
      Operations.convert(index.type(), Type.LONG, code);
      code.push(elements);
      push(access.array());
      code.add(ARRAYLENGTH);
      code.call(INVOKESTATIC, Operations.BUILTINS, "index", "(JII)I");
    }
  }

  /** Jumps if the boolean has this value, and otherwise goes on. */
  void jumpIf(Expr condition, boolean value, Label target) {
    if (!(condition instanceof Apply apply) || !branches(apply)) {
      push(condition);
      code.jump(value ? IFNE : IFEQ, target);
    } else if (apply.op() == Op.NOT) {
      jumpIf(apply.operand(0), !value, target);
    } else if (apply.op().form == Op.Form.LOGICAL) {
      boolean settledBy = apply.op() == Op.EITHER;
      Label after = new Label();
      jumpIf(apply.operand(0), settledBy, settledBy == value ? target : after);
      jumpIf(apply.operand(1), value, target);
      code.mark(after);
    } else {
      compare(apply, value, target);
    }
  }

  private void pushResult(Apply apply) {
    if (VectorOperations.covers(apply)) {
      new VectorOperations(owner.vectorWords, code, this).add(apply);
    } else if (apply.op() == Op.SELECT) {
      select(apply.operand(0), apply.operand(1), apply.operand(2));
    } else if (branches(apply)) {
      select(apply, Const.of(true), Const.of(false));
    } else {
      boolean isAccess = apply.op().isAccess();
      if (isAccess) {
        Operations.pushReceiver(apply, code);
        pushElement(apply, 1);
      }
      for (Expr operand : apply.operands().subList(isAccess ? 2 : 0, apply.operands().size())) {
        push(operand);
        if (Operations.operandType(apply.op(), operand.type()) != operand.type()) {
          code.add(F2D);
        }
      }
      if (isAccess || apply.isDivisionThatMayFail()) {
        code.blame(apply.line());
      }
      Operations.add(apply, code);
    }
  }

  private void select(Expr condition, Expr yes, Expr no) {
    Label otherwise = new Label();
    Label end = new Label();
    jumpIf(condition, false, otherwise);
    push(yes);
    code.jump(GOTO, end);
    code.mark(otherwise);
    push(no);
    code.mark(end);
  }

  private void compare(Apply comparison, boolean value, Label target) {
    Op op = comparison.op();
    int test =
        switch (op) {
          case EQUAL -> value ? IFEQ : IFNE;
          case UNEQUAL -> value ? IFNE : IFEQ;
          case LESS -> value ? IFLT : IFGE;
          case AT_LEAST -> value ? IFGE : IFLT;
          case GREATER -> value ? IFGT : IFLE;
          default -> value ? IFLE : IFGT;
        };
    comparison.operands().forEach(this::push);
    boolean nanIsGreater = op == Op.LESS || op == Op.AT_MOST;
    switch (comparison.operand(0).type()) {
      case LONG -> code.add(LCMP);
      case FLOAT -> code.add(nanIsGreater ? FCMPG : FCMPL);
      case DOUBLE -> code.add(nanIsGreater ? DCMPG : DCMPL);
      default -> test += IF_ICMPEQ - IFEQ;
    }
    code.jump(test, target);
  }

  private static boolean branches(Apply apply) {
    return apply.op() == Op.NOT
        || apply.op().form == Op.Form.LOGICAL
        || apply.op().form == Op.Form.COMPARISON;
  }
}
