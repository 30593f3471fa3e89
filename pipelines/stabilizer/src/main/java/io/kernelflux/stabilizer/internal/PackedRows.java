package io.kernelflux.stabilizer.internal;

import java.util.Arrays;

/**
 * A tableau's arrays, shared without copying.
 *
 * @param words for each row its x words and then its z words, with spare bits zero
 * @param phases for each row the power of i, from 0 to 3
 */
@SuppressWarnings("ArrayRecordComponent")
public record PackedRows(int qubits, long[] words, int[] phases) {
  /** The words that the x bits of one row take; its z bits take as many. */
  public static int wordsFor(int qubits) {
    return (qubits + 63) >>> 6;
  }

  /** The top rows, which share this one's arrays if they are all of them. */
  public PackedRows first(int count) {
    if (count == rows()) {
      return this;
    }
    long[] kept = Arrays.copyOf(words, 2 * count * wordsFor(qubits));
    return new PackedRows(qubits, kept, Arrays.copyOf(phases, count));
  }

  /** A copy of these rows, in this order. */
  public PackedRows select(int[] chosen) {
    int length = 2 * wordsFor(qubits);
    long[] copied = new long[chosen.length * length];
    for (int row = 0; row < chosen.length; row++) {
      System.arraycopy(words, chosen[row] * length, copied, row * length, length);
    }
    return new PackedRows(qubits, copied, Arrays.stream(chosen).map(row -> phases[row]).toArray());
  }

  /** A copy of these rows and then those. */
  public PackedRows followedBy(PackedRows other) {
    PackedRows both =
        new PackedRows(
            qubits,
            Arrays.copyOf(words, Math.addExact(words.length, other.words.length)),
            Arrays.copyOf(phases, rows() + other.rows()));
    System.arraycopy(other.words, 0, both.words, words.length, other.words.length);
    System.arraycopy(other.phases, 0, both.phases, rows(), other.rows());
    return both;
  }

  /** A copy that is cut off, or filled up with identities. No letter may be cut from a row. */
  public PackedRows resized(int rows, int newQubits) {
    int from = wordsFor(qubits);
    int to = wordsFor(newQubits);
    long[] copied = new long[2 * rows * to];
    for (int side = 0; side < 2 * Math.min(rows, rows()); side++) {
      System.arraycopy(words, side * from, copied, side * to, Math.min(from, to));
    }
    return new PackedRows(newQubits, copied, Arrays.copyOf(phases, rows));
  }

  /** Whether a row has no letter. */
  public boolean isIdentity(int row) {
    int length = 2 * wordsFor(qubits);
    return Arrays.stream(words, row * length, (row + 1) * length).allMatch(word -> word == 0);
  }

  /** Sets a bit: side 0 is x, and 1 is z. */
  public void set(int row, int side, int qubit) {
    words[(2 * row + side) * wordsFor(qubits) + qubit / Long.SIZE] |= 1L << qubit;
  }

  public int rows() {
    return phases.length;
  }
}
