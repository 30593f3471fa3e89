package io.kernelflux.stabilizer.internal;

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

  public int rows() {
    return phases.length;
  }
}
