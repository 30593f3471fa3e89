package io.kernelflux.internal.compiler.jvm;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;

import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Type;
import java.util.Map;

/** The instructions for an operation without branches, whose operands are on the stack. */
final class Operations {
  private static final String OWN_PACKAGE =
      Operations.class.getPackageName().replace('.', '/') + "/";
  static final String BUILTINS = OWN_PACKAGE + "Builtins";
  static final String BASE = OWN_PACKAGE + "CompiledKernel";
  private static final String ATOMICS = OWN_PACKAGE + "Atomics";
  private static final String MATH = "java/lang/Math";
  private static final String HANDLE = "java/lang/invoke/VarHandle";
  private static final Map<Op, String> HANDLE_METHODS =
      Map.of(
          Op.ATOMIC_ADD, "getAndAdd",
          Op.ATOMIC_AND, "getAndBitwiseAnd",
          Op.ATOMIC_OR, "getAndBitwiseOr",
          Op.ATOMIC_XOR, "getAndBitwiseXor",
          Op.ATOMIC_CAS, "compareAndExchange");

  private Operations() {}

  /** The type that an operand must have on the stack. {@link Math} has few methods for floats. */
  static Type operandType(Op op, Type given) {
    return op.form == Op.Form.OF_REALS && op != Op.FMA && op != Op.FABS ? Type.DOUBLE : given;
  }

  static void add(Apply apply, Bytecode code) {
    Op op = apply.op();
    Type type = apply.type();
    Type first = apply.operand(0).type();
    switch (op.form) {
      case OF_NUMBERS, OF_REALS -> {
        Type computed = operandType(op, type);
        String each = Bytecode.descriptor(computed);
        boolean isOwn = op == Op.RSQRT || op == Op.ROUND || op == Op.POW;
        code.call(
            INVOKESTATIC,
            isOwn ? BUILTINS : MATH,
            op == Op.FABS ? "abs" : op.spelling,
            "(" + each.repeat(op.arity) + ")" + each);
        convert(computed, type, code);
      }
      case BIT_COUNT -> {
        String name =
            op == Op.POPCOUNT
                ? "bitCount"
                : op == Op.CTZ ? "numberOfTrailingZeros" : "numberOfLeadingZeros";
        code.call(
            INVOKESTATIC,
            first == Type.LONG ? "java/lang/Long" : "java/lang/Integer",
            name,
            first == Type.LONG ? "(J)I" : "(I)I");
      }
      case ATOMIC, ATOMIC_BITWISE -> addAtomic(op, Bytecode.descriptor(type), code);
      default -> {
        if (op == Op.CAST) {
          convert(first, type, code);
        } else {
          code.add(instruction(op), op.isAccess() ? first : type);
        }
      }
    }
  }

  static void convert(Type from, Type to, Bytecode code) {
    int source = from.widenedTo(Type.INT).compareTo(Type.INT);
    int target = to.widenedTo(Type.INT).compareTo(Type.INT);
    if (source != target) {
      // I2L to D2F are in the order of int, long, float and double, without the four no-ops.
      code.add(I2L + 3 * source + (target < source ? target : target - 1));
    }
    if (to == Type.BYTE || to == Type.SHORT) {
      code.add(to == Type.BYTE ? I2B : I2S);
    }
  }

  /** Comes before an operation's operands, since most atomics are calls on a handle. */
  static void pushReceiver(Apply apply, Bytecode code) {
    if (HANDLE_METHODS.containsKey(apply.op())) {
      code.field(GETSTATIC, ATOMICS, apply.type().name() + "S", "L" + HANDLE + ";");
    }
  }

  private static void addAtomic(Op op, String type, Bytecode code) {
    String parameters = "([" + type + "I" + type.repeat(op.arity - 2);
    String method = HANDLE_METHODS.get(op);
    if (method != null) {
      code.call(INVOKEVIRTUAL, HANDLE, method, parameters + ")" + type);
    } else {
      code.push(op == Op.ATOMIC_MIN ? 1 : 0);
      code.call(INVOKESTATIC, ATOMICS, "atomicBound", parameters + "Z)" + type);
    }
  }

  private static int instruction(Op op) {
    return switch (op) {
      case ADD -> IADD;
      case SUBTRACT -> ISUB;
      case MULTIPLY -> IMUL;
      case DIVIDE -> IDIV;
      case REMAINDER -> IREM;
      case AND -> IAND;
      case OR -> IOR;
      case XOR -> IXOR;
      case SHIFT_LEFT -> ISHL;
      case SHIFT_RIGHT -> ISHR;
      case SHIFT_UNSIGNED -> IUSHR;
      case NEGATE -> INEG;
      case LOAD -> IALOAD;
      case STORE -> IASTORE;
      default -> throw new IllegalArgumentException(op + " is not one instruction.");
    };
  }
}
