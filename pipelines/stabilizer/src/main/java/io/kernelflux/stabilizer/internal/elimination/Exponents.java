package io.kernelflux.stabilizer.internal.elimination;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The {@code exponents} buffer on the JVM device. Only an int's lowest two bits count. After an int
 * for each row comes a bit for each, which adds 2 to it. Threads that share rows then flip 32 signs
 * with one atomic operation.
 */
final class Exponents {
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);

  private Exponents() {}

  static int length(int rows) {
    return rows + 2 * Layout.chunksFor(rows);
  }

  static int of(int[] exponents, int rows, int row) {
    return exponents[row] + 2 * (exponents[rows + row / Integer.SIZE] >>> row & 1);
  }

  /** Flips the signs of these rows of a chunk. */
  static void flip(int[] exponents, int rows, int chunk, long flips) {
    atomicXor(exponents, rows + 2 * chunk, flips);
  }

  /** The low half goes to this index, and the high half to the next. */
  static void atomicXor(int[] array, int index, long bits) {
    atomicXor(array, index, (int) bits);
    atomicXor(array, index + 1, (int) (bits >>> Integer.SIZE));
  }

  static void atomicXor(int[] array, int index, int bits) {
    if (bits != 0) {
      int unused = (int) INTS.getAndBitwiseXor(array, index, bits);
    }
  }
}
