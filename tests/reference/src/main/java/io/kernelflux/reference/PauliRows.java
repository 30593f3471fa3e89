package io.kernelflux.reference;

import java.util.Arrays;
import java.util.List;

/**
 * A mutable tableau, in the arrays that {@code Tableau.fromPacked} takes. A column is a bit of a
 * row's words: {@link #x} and {@link #z} give a qubit's two.
 */
@SuppressWarnings("ArrayRecordComponent")
public record PauliRows(int qubits, long[] words, int[] phases) {
  /** Rows that are all {@code +} identity. */
  public static PauliRows identity(int rows, int qubits) {
    return new PauliRows(qubits, new long[rows * 2 * ((qubits + 63) / 64)], new int[rows]);
  }

  public PauliRows copy() {
    return new PauliRows(qubits, words.clone(), phases.clone());
  }

  public int rows() {
    return phases.length;
  }

  public int x(int qubit) {
    return qubit;
  }

  public int z(int qubit) {
    return 64 * half() + qubit;
  }

  public boolean has(int row, int column) {
    return (words[start(row) + column / 64] >>> column & 1) != 0;
  }

  public void set(int row, int column, boolean value) {
    if (has(row, column) != value) {
      words[start(row) + column / 64] ^= 1L << column;
    }
  }

  /** 0 for the identity, 1 for X, 2 for Z and 3 for Y. */
  public int letter(int row, int qubit) {
    return (has(row, x(qubit)) ? 1 : 0) + (has(row, z(qubit)) ? 2 : 0);
  }

  /** A copy whose qubit q is this one's {@code order.get(q)}. */
  PauliRows withColumns(List<Integer> order) {
    PauliRows moved = copy();
    for (int row = 0; row < rows(); row++) {
      for (int qubit = 0; qubit < qubits; qubit++) {
        moved.set(row, x(qubit), has(row, x(order.get(qubit))));
        moved.set(row, z(qubit), has(row, z(order.get(qubit))));
      }
    }
    return moved;
  }

  /** Row {@code target} becomes (row {@code pivot})(row {@code target}). */
  void multiply(int target, int pivot) {
    int phase = phases[pivot] + phases[target];
    int half = half();
    for (int a = start(pivot), b = start(target), end = a + half; a < end; a++, b++) {
      long aX = words[a] & ~words[a + half];
      long aY = words[a] & words[a + half];
      long aZ = ~words[a] & words[a + half];
      long bX = words[b] & ~words[b + half];
      long bY = words[b] & words[b + half];
      long bZ = ~words[b] & words[b + half];
      // XY = iZ, YZ = iX and ZX = iY. The other way round, each gives -i.
      phase += Long.bitCount((aX & bY) | (aY & bZ) | (aZ & bX));
      phase -= Long.bitCount((aY & bX) | (aZ & bY) | (aX & bZ));
      words[b] ^= words[a];
      words[b + half] ^= words[a + half];
    }
    phases[target] = Math.floorMod(phase, 4);
  }

  void swap(int a, int b) {
    long[] saved = Arrays.copyOfRange(words, start(a), start(a + 1));
    System.arraycopy(words, start(b), words, start(a), saved.length);
    System.arraycopy(saved, 0, words, start(b), saved.length);
    int phase = phases[a];
    phases[a] = phases[b];
    phases[b] = phase;
  }

  private int start(int row) {
    return row * 2 * half();
  }

  private int half() {
    return (qubits + 63) / 64;
  }
}
