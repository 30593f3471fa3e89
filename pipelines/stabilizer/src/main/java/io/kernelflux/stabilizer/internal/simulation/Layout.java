package io.kernelflux.stabilizer.internal.simulation;

/**
 * The simulation's buffers.
 *
 * <ul>
 *   <li>{@code columns}: the tableau transposed, so that a word holds one qubit's x or z bits of 64
 *       rows. Rows are cut into bands of 512, which gates treat apart from each other. A band has,
 *       for each qubit, a cache line of x bits and one of z bits.
 *   <li>A row means i^e X^x Z^z, which CX leaves with the same e. The low and the high bit of e are
 *       kept as the x and z bits of one more qubit.
 *   <li>If the circuit measures, as many words of destabilizers follow the rows' words. The k-th
 *       anticommutes with row k and with no other row. Their exponents mean nothing.
 *   <li>{@code cursor}: how far the program has come. {@code agenda}: what this iteration does.
 *       {@code layout.kernel} names the entries that only kernels use.
 * </ul>
 */
final class Layout {
  static final int BAND_WORDS = 8;

  /** The words of a band that one wide group takes: the least that a GPU reads at a time. */
  static final int STRIP_WORDS = 4;

  // The entries of the cursor that the host reads.
  static final int FINISHED = 0;
  static final int WORK_LOW = 1;
  static final int WORK_HIGH = 2;
  static final int CURSOR_LENGTH = 8;

  /** {@link #WORK_LOW} has so many bits of the number of operations planned so far. */
  static final int LOW_WORK_BITS = 30;

  /** Where the agenda's layers of gates begin. Each takes two entries. */
  static final int LAYERS = 9;

  static final int MAX_LAYERS = 4096;

  private Layout() {}

  static int bandsFor(int words) {
    return Math.max(1, (words + BAND_WORDS - 1) / BAND_WORDS);
  }

  static long columnsLength(int qubits, int bands) {
    return 2L * BAND_WORDS * (qubits + 1) * bands;
  }
}
