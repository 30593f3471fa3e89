package io.kernelflux.reference;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Kinds of random tableau, each of which leads a blocked elimination down other paths. */
public enum Texture {
  /** Uniform letters and phases, so half of all pairs of rows anticommute. */
  DENSE,
  /** Real, commuting rows. Beyond one for each qubit they are dependent. */
  COMMUTING,
  /** A few letters in each row, as in an error-correcting code. */
  SPARSE,
  /** Products of a few dense rows. */
  DEPENDENT,
  /** Dense, but for scattered columns and whole words that are zero. */
  ZERO_COLUMNS,
  /** Each row starts further left than the one before, so every pivot is among the last rows. */
  LATE_PIVOTS,
  /** Few rows have an x bit, so most pivots are found in the second pass. */
  MOSTLY_Z;

  private interface Pattern {
    boolean mayHave(int row, int column);
  }

  /** The same seed gives the same tableau. */
  public PauliRows generate(int rows, int qubits, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    PauliRows tableau = PauliRows.identity(rows, qubits);
    Arrays.setAll(tableau.phases(), row -> this == COMMUTING ? 0 : random.nextInt(4));
    int firstZ = tableau.z(0);
    fill(tableau, pattern(rows, qubits, firstZ, random), random);
    if (this == COMMUTING) {
      scramble(tableau, random);
    } else if (this == DEPENDENT) {
      addProducts(tableau, random);
    }
    return tableau;
  }

  private Pattern pattern(int rows, int qubits, int firstZ, SplittableRandom random) {
    return switch (this) {
      case DENSE -> (row, column) -> true;
      case COMMUTING -> (row, column) -> column >= firstZ;
      case SPARSE -> (row, column) -> random.nextInt(qubits) < 4;
      case DEPENDENT -> (row, column) -> row % 3 == 0 && row < 3 * qubits / 2 + 1;
      case ZERO_COLUMNS -> {
        long usedWords = random.nextLong();
        long usedBits = random.nextLong() | usedWords;
        yield (row, column) -> ((usedWords >>> (column / 64)) & (usedBits >>> column) & 1) != 0;
      }
      case LATE_PIVOTS -> (row, column) -> column % firstZ >= (rows - 1L - row) * qubits / rows;
      case MOSTLY_Z -> (row, column) -> column >= firstZ || row % 17 == 5;
    };
  }

  private static void fill(PauliRows tableau, Pattern pattern, SplittableRandom random) {
    for (int row = 0; row < tableau.rows(); row++) {
      for (int qubit = 0; qubit < tableau.qubits(); qubit++) {
        int x = tableau.x(qubit);
        int z = tableau.z(qubit);
        tableau.set(row, x, pattern.mayHave(row, x) && random.nextBoolean());
        tableau.set(row, z, pattern.mayHave(row, z) && random.nextBoolean());
      }
    }
  }

  /** Applies the bit operations of H and CX, which keep commuting rows so, and picks signs. */
  private static void scramble(PauliRows tableau, SplittableRandom random) {
    for (int gate = 0; gate < 6 * tableau.qubits(); gate++) {
      int a = random.nextInt(tableau.qubits());
      int b = random.nextInt(tableau.qubits());
      for (int row = 0; row < tableau.rows(); row++) {
        boolean x = tableau.has(row, tableau.z(a));
        boolean z = tableau.has(row, tableau.x(a));
        tableau.set(row, tableau.x(a), x);
        tableau.set(row, tableau.z(a), z ^ (a != b && tableau.has(row, tableau.z(b))));
        tableau.set(row, tableau.x(b), tableau.has(row, tableau.x(b)) ^ (a != b && x));
      }
    }
    Arrays.setAll(tableau.phases(), row -> 2 * random.nextInt(2));
  }

  private static void addProducts(PauliRows tableau, SplittableRandom random) {
    for (int product = 0; product < 4 * tableau.rows(); product++) {
      int target = random.nextInt(tableau.rows());
      int factor = random.nextInt(tableau.rows());
      if (target != factor) {
        tableau.multiply(target, factor);
      }
    }
  }
}
