package io.kernelflux.stabilizer.internal.simulation;

import static java.util.Map.entry;

import java.util.Map;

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
 *   <li>{@code cursor}: how far the program has come, and {@code agenda}: what this iteration does,
 *       both by the offsets below.
 * </ul>
 */
final class Layout {
  static final int BAND_WORDS = 8;

  /** The words of a band that one native group takes: the least that a GPU reads at a time. */
  static final int STRIP_WORDS = 4;

  static final int X = 0;
  static final int Z = 1;

  // cursor
  static final int STEP = 0;
  static final int DONE_IN_STEP = 1;
  static final int COLLAPSED = 2;
  static final int RECORDED = 3;
  static final int FINISHED = 4;

  /** How many operations have been planned: the low {@link #LOW_WORK_BITS} bits, and the rest. */
  static final int WORK_LOW = 5;

  static final int WORK_HIGH = 6;

  /** How many measurements the last iteration left for the next to look at again. */
  static final int PUT_OFF = 7;

  static final int CURSOR_LENGTH = 8;
  static final int LOW_WORK_BITS = 30;

  // agenda
  static final int FIRST_MEASUREMENT = 0;
  static final int MEASUREMENT_COUNT = 1;

  /** The number, in the whole run, of the first measurement. */
  static final int FIRST_COIN = 2;

  /** Where the outcomes of the measurements' layer begin in the record. */
  static final int FIRST_OUTCOME = 3;

  /** On a GPU, this iteration's random measurement and its pivot, or {@link #NO_PIVOT}. */
  static final int RANDOM = 4;

  static final int LETTER_COUNT = 5;
  static final int PIVOT_EXPONENT = 6;

  /** Not zero while the rows are as the last survey found them. */
  static final int SURVEYED = 7;

  static final int LAYER_COUNT = 8;

  /** For each layer of gates, its first operation and its end. They precede the measurements. */
  static final int LAYERS = 9;

  static final int MAX_LAYERS = 4096;
  static final int NO_PIVOT = Integer.MAX_VALUE;

  static final Map<String, Integer> KERNEL_CONSTANTS =
      Map.ofEntries(
          entry("BAND_WORDS", BAND_WORDS),
          entry("STRIP_WORDS", STRIP_WORDS),
          entry("X_SIDE", X),
          entry("Z_SIDE", Z),
          entry("STEP", STEP),
          entry("DONE_IN_STEP", DONE_IN_STEP),
          entry("COLLAPSED", COLLAPSED),
          entry("RECORDED", RECORDED),
          entry("FINISHED", FINISHED),
          entry("WORK_LOW", WORK_LOW),
          entry("WORK_HIGH", WORK_HIGH),
          entry("PUT_OFF", PUT_OFF),
          entry("LOW_WORK_BITS", LOW_WORK_BITS),
          entry("FIRST_MEASUREMENT", FIRST_MEASUREMENT),
          entry("MEASUREMENT_COUNT", MEASUREMENT_COUNT),
          entry("FIRST_COIN", FIRST_COIN),
          entry("FIRST_OUTCOME", FIRST_OUTCOME),
          entry("RANDOM", RANDOM),
          entry("LETTER_COUNT", LETTER_COUNT),
          entry("PIVOT_EXPONENT", PIVOT_EXPONENT),
          entry("SURVEYED", SURVEYED),
          entry("NO_PIVOT", NO_PIVOT),
          entry("LAYER_COUNT", LAYER_COUNT),
          entry("LAYERS", LAYERS),
          entry("MAX_LAYERS", MAX_LAYERS),
          entry("QUBIT_BITS", Program.QUBIT_BITS),
          entry("QUBIT_MASK", Program.QUBIT_MASK),
          entry("FLIP", Program.FLIP),
          entry("UNRECORDED", Program.UNRECORDED),
          entry("STEP_LENGTH", Program.STEP_LENGTH),
          entry("GATES", Program.GATES),
          entry("REPEAT", Program.REPEAT),
          entry("AGAIN", Program.AGAIN),
          entry("X_OF_X", Local.X_OF_X),
          entry("Z_OF_X", Local.Z_OF_X),
          entry("SIGN_OF_X", Local.SIGN_OF_X),
          entry("X_OF_Z", Local.X_OF_Z),
          entry("Z_OF_Z", Local.Z_OF_Z),
          entry("SIGN_OF_Z", Local.SIGN_OF_Z));

  private Layout() {}

  static int bandsFor(int words) {
    return Math.max(1, (words + BAND_WORDS - 1) / BAND_WORDS);
  }

  static long columnsLength(int qubits, int bands) {
    return 2L * BAND_WORDS * (qubits + 1) * bands;
  }

  /** Where a qubit has its x bits of one word of rows. Its z bits are a band's words further. */
  static int wordAt(int qubits, int qubit, int word) {
    int inBand = word & (BAND_WORDS - 1);
    return 2 * (word - inBand) * (qubits + 1) + 2 * BAND_WORDS * qubit + inBand;
  }
}
