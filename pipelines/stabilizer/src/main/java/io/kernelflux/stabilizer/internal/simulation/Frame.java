package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.ConstantArray;

/**
 * A circuit's noise and feedback, as a program of their own. Both only apply Paulis, which change
 * signs and no letters. So the tableau goes through the circuit without them, and afterwards one
 * Pauli, the frame, goes through it and gathers them. It flips each outcome that it anticommutes
 * with, and at the end each row.
 *
 * <p>A step is a kind and three operands, a, b and c. One bit is held from step to step. A step on
 * one qubit has the spare qubit after the circuit's last as b.
 *
 * @param odds for each channel, {@link #CASES} running sums of probabilities, in units of 2^-62
 * @param work how many steps a run takes, repeats included
 */
record Frame(ConstantArray<int[]> steps, ConstantArray<long[]> odds, double work) {
  /** A gate on qubits a and b. Four bits of c each are the images of X_, Z_, _X and _Z. */
  static final int GATE = 0;

  /** Draws a pair of letters from channel c, and applies it to qubits a and b. */
  static final int NOISE = 1;

  // 2 and 3 are Program.REPEAT and Program.AGAIN.

  /** Like {@link #NOISE}, and holds whether any case was drawn. */
  static final int HERALD = 4;

  /** Holds whether channel c fires. If a is set, that is only when none of the chain has yet. */
  static final int CHAIN = 5;

  /** Flips the held bit if the frame anticommutes with letter b on qubit a. */
  static final int PROBE = 6;

  /** Holds the a-th latest outcome. */
  static final int RECALL = 7;

  /** Applies letter b to qubit a, if the held bit is set. */
  static final int APPLY = 8;

  /** Clears the held bit. */
  static final int DROP = 9;

  /** Flips the next outcome by the held bit, by a, and by channel c if b is set. Then drops. */
  static final int RECORD = 10;

  /** Clears qubit a. */
  static final int RESET = 11;

  /** The cases of a channel: one for each pair of letters. */
  static final int CASES = 16;

  static final int ODDS_BITS = 62;

  /** The steps in an iteration: a few milliseconds on a GPU, whose one lane is slow. */
  static final int STEPS_AT_ONCE = 1 << 14;

  /**
   * How many longs the kernel keeps between iterations, before a count for each depth of blocks.
   */
  static final int REGISTERS = 5;
}
