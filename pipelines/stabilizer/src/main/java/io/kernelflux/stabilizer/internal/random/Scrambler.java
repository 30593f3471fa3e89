package io.kernelflux.stabilizer.internal.random;

import java.util.stream.IntStream;

/**
 * A random Clifford circuit of logarithmic depth, up to signs.
 *
 * <p>A tableau has two columns of bits for each qubit. Without signs, S is one XOR of a column into
 * another, CX is two, and H only trades the names of two columns, so the circuit is a list of XORs.
 */
final class Scrambler {
  /** The words in one column of a block: a cache line, which holds 512 rows. */
  static final int COLUMN_WORDS = 8;

  private final int[] xColumn;
  private final int[] zColumn;
  private final int[] sources;
  private final int[] targets;
  private int xors;

  Scrambler(int qubits, SplitMix64 random) {
    xColumn = IntStream.range(0, qubits).map(qubit -> 2 * qubit).toArray();
    zColumn = IntStream.range(0, qubits).map(Scrambler::initialZColumn).toArray();
    // A layer multiplies a light row's weight by 5/3, so rows fill up in 1.4 log2(n) layers. The
    // rest leave no light product of rows either.
    int layers = 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(qubits)) + 8;
    sources = new int[2 * qubits * layers];
    targets = new int[sources.length];

    int[] order = IntStream.range(0, qubits).toArray();
    for (int layer = 0; layer < layers; layer++) {
      random.shuffle(order);
      for (int i = 0; i + 1 < qubits; i += 2) {
        addCx(order[i], order[i + 1]);
      }
      for (int qubit : order) {
        addOneQubitGate(qubit, random);
      }
    }
  }

  /** The column that holds a qubit's z bits before the circuit. */
  static int initialZColumn(int qubit) {
    return 2 * qubit + 1;
  }

  /** The column that holds each qubit's x bits after the circuit. */
  int[] xColumns() {
    return xColumn;
  }

  /** The column that holds each qubit's z bits after the circuit. */
  int[] zColumns() {
    return zColumn;
  }

  /** Runs the circuit on a block of rows, stored one column after another. */
  void apply(long[] block) {
    for (int i = 0; i < xors; i++) {
      int source = sources[i] * COLUMN_WORDS;
      int target = targets[i] * COLUMN_WORDS;
      for (int word = 0; word < COLUMN_WORDS; word++) {
        block[target + word] ^= block[source + word];
      }
    }
  }

  private void addCx(int control, int target) {
    addXor(xColumn[control], xColumn[target]);
    addXor(zColumn[target], zColumn[control]);
  }

  /** Adds one of the six permutations of X, Y and Z, each as likely as the others. */
  private void addOneQubitGate(int qubit, SplitMix64 random) {
    int x = xColumn[qubit];
    int z = zColumn[qubit];
    switch (random.nextInt(3)) {
      case 0 -> addXor(x, z);
      case 1 -> addXor(z, x);
      default -> {}
    }
    if (random.nextInt(2) == 0) {
      xColumn[qubit] = z;
      zColumn[qubit] = x;
    }
  }

  private void addXor(int source, int target) {
    sources[xors] = source;
    targets[xors] = target;
    xors++;
  }
}
