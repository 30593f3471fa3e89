package io.kernelflux.internal.compiler.jvm;

import static io.kernelflux.internal.compiler.jvm.Bytecode.VECTOR;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Type;

/** Operations on a part of a {@code bits512}, as calls of the Vector API. */
record VectorOperations(int words, Bytecode code, Values values) {
  private static final String SPECIES = "Ljdk/incubator/vector/VectorSpecies;";
  private static final String OPERATORS = "jdk/incubator/vector/VectorOperators";
  private static final String BINARY = "L" + OPERATORS + "$Binary;";
  private static final String ASSOCIATIVE = "L" + OPERATORS + "$Associative;";
  private static final String GIVES_VECTOR = ")L" + VECTOR + ";";

  static boolean covers(Apply apply) {
    return apply.type() == Type.BITS
        || apply.op() == Op.STORE_BITS
        || apply.operand(0).type() == Type.BITS;
  }

  void add(Apply apply) {
    switch (apply.op()) {
      case LOAD_BITS -> {
        pushSpecies();
        values.pushElement(apply, words);
        code.call(INVOKESTATIC, VECTOR, "fromArray", "(" + SPECIES + "[JI" + GIVES_VECTOR);
      }
      case STORE_BITS -> {
        values.push(apply.operand(2));
        values.pushElement(apply, words);
        code.call(INVOKEVIRTUAL, VECTOR, "intoArray", "([JI)V");
      }
      case CAST -> {
        pushSpecies();
        values.push(apply.operand(0));
        code.call(INVOKESTATIC, VECTOR, "broadcast", "(" + SPECIES + "J" + GIVES_VECTOR);
      }
      case XOR_WORDS, OR_WORDS -> {
        values.push(apply.operand(0));
        code.field(GETSTATIC, OPERATORS, apply.op() == Op.XOR_WORDS ? "XOR" : "OR", ASSOCIATIVE);
        code.call(INVOKEVIRTUAL, VECTOR, "reduceLanes", "(" + ASSOCIATIVE + ")J");
      }
      case POPCOUNT -> countBits(apply.operand(0));
      case SHIFT_LEFT, SHIFT_UNSIGNED -> {
        values.push(apply.operand(0));
        code.field(GETSTATIC, OPERATORS, apply.op() == Op.SHIFT_LEFT ? "LSHL" : "LSHR", BINARY);
        values.push(apply.operand(1));
        code.add(I2L);
        code.call(INVOKEVIRTUAL, VECTOR, "lanewise", "(" + BINARY + "J" + GIVES_VECTOR);
      }
      default -> {
        values.push(apply.operand(0));
        boolean subtracts = apply.op() == Op.SUBTRACT;
        String name = subtracts ? "SUB" : apply.op().name();
        code.field(GETSTATIC, OPERATORS, name, subtracts ? BINARY : ASSOCIATIVE);
        values.push(apply.operand(1));
        code.call(
            INVOKEVIRTUAL,
            VECTOR,
            "lanewise",
            "(" + BINARY + "Ljdk/incubator/vector/Vector;" + GIVES_VECTOR);
      }
    }
  }

  /**
   * Pushes a variable's new value, and has the JIT test its class at once. Past some 50 operations
   * in a method the JIT no longer infers that class. It would then test it in the first branch that
   * uses the variable, and keep the vector on the heap where that branch joins the other.
   */
  void pushExact(Expr vector) {
    values.push(vector);
    code.add(DUP);
    code.call(INVOKEVIRTUAL, VECTOR, "length", "()I");
    code.add(POP);
  }

  /** Java 17 has no vector operation for it. */
  private void countBits(Expr vector) {
    code.push(0);
    for (int word = 0; word < words; word++) {
      values.push(vector);
      code.push(word);
      code.call(INVOKEVIRTUAL, VECTOR, "lane", "(I)J");
      code.call(INVOKESTATIC, "java/lang/Long", "bitCount", "(J)I");
      code.add(IADD);
    }
  }

  private void pushSpecies() {
    code.field(GETSTATIC, VECTOR, "SPECIES_" + 64 * words, SPECIES);
  }
}
