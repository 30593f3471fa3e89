package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.circuit.Letters;
import io.kernelflux.stabilizer.internal.circuit.Rules;

/**
 * Makes and reads the targets of an {@link Operation}, which are ints. A plain qubit is its own
 * number. Letters are numbered as in {@link Gate}.
 *
 * <pre>{@code
 * Circuit.of(Gate.CX, Target.record(1), 5);                                     // CX rec[-1] 5
 * Circuit.of(Gate.MPP, Target.pauli(1, 0), Target.joined(Target.pauli(2, 3)));  // MPP X0*Z3
 * }</pre>
 */
public final class Target {
  /** The highest qubit, sweep bit, or k in {@code rec[-k]}. */
  public static final int MAX_VALUE = (1 << 24) - 1;

  private static final int LETTER_SHIFT = 24;
  private static final int RECORD = 1 << 26;
  private static final int SWEEP = 1 << 27;
  private static final int INVERTED = 1 << 28;
  private static final int JOINED = 1 << 29;

  private Target() {}

  /** Returns {@code rec[-k]}, the k-th latest outcome. */
  public static int record(int k) {
    return RECORD | Rules.inRange("The k of rec[-k]", 1, k);
  }

  /** Returns {@code sweep[bit]}; see {@link Circuit#withSweep}. */
  public static int sweep(int bit) {
    return SWEEP | Rules.inRange("A sweep bit's number", 0, bit);
  }

  /** Returns a letter from 1 to 3 on a qubit, such as {@code X5}. */
  public static int pauli(int letter, int qubit) {
    if (letter < Letters.X || letter > Letters.Y) {
      throw new IllegalArgumentException("X is 1, Z is 2 and Y is 3, but here is " + letter + ".");
    }
    return letter << LETTER_SHIFT | Rules.inRange("A qubit's number", 0, qubit);
  }

  /** Returns the target with {@code !} before it, which negates what is measured. */
  public static int inverted(int target) {
    return target | INVERTED;
  }

  /** Returns the Pauli with {@code *} before it, which multiplies it onto the target before. */
  public static int joined(int target) {
    return target | JOINED;
  }

  /** Returns its qubit, its sweep bit, or the k of {@code rec[-k]}. */
  public static int value(int target) {
    return target & MAX_VALUE;
  }

  /** Returns its letter, or 0 if it has none. */
  public static int letter(int target) {
    return target >> LETTER_SHIFT & Letters.Y;
  }

  /** Returns whether it names a qubit, with or without a letter, and not a classical bit. */
  public static boolean isQubit(int target) {
    return (target & (RECORD | SWEEP)) == 0;
  }

  /** Returns whether it is an earlier outcome. */
  public static boolean isRecord(int target) {
    return (target & RECORD) != 0;
  }

  /** Returns whether it is a sweep bit. */
  public static boolean isSweep(int target) {
    return (target & SWEEP) != 0;
  }

  /** Returns whether it has {@code !} before it. */
  public static boolean isInverted(int target) {
    return (target & INVERTED) != 0;
  }

  /** Returns whether it has {@code *} before it. */
  public static boolean isJoined(int target) {
    return (target & JOINED) != 0;
  }

  /** Returns it as Stim writes it, less any {@code *}. */
  public static String toString(int target) {
    String inversion = isInverted(target) ? "!" : "";
    if (!isQubit(target)) {
      return inversion + (isRecord(target) ? "rec[-" : "sweep[") + value(target) + "]";
    }
    return inversion
        + (letter(target) == 0 ? "" : Letters.NAMES.charAt(letter(target)))
        + value(target);
  }

  /** Whether these methods could have made it. */
  static boolean isWellFormed(int target) {
    int flags = target >>> LETTER_SHIFT << LETTER_SHIFT & ~(INVERTED | JOINED);
    return flags >>> LETTER_SHIFT <= Letters.Y
        || flags == SWEEP
        || (flags == RECORD && value(target) > 0);
  }
}
