package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.circuit.Letters;
import java.util.Arrays;

/**
 * Some targets of an {@link Operation} multiplied out: a sign, and a letter on each of some
 * distinct qubits, which ascend. Immutable. Letters are numbered as in {@link Gate}.
 */
public final class PauliProduct {
  /** For each factor, four times its qubit plus its letter. */
  private final int[] factors;

  /** The product is i to this power times its letters. */
  private final int power;

  /** Multiplies the operation's targets in a range, leaving out classical bits. */
  PauliProduct(Gate gate, int[] targets, int from, int to) {
    // Factors on different qubits commute. Those on one qubit keep their order in the sort.
    long[] order = new long[to - from];
    for (int at = from; at < to; at++) {
      order[at - from] = (long) Target.value(targets[at]) << Integer.SIZE | at;
    }
    Arrays.sort(order);
    int[] found = new int[order.length];
    int size = 0;
    int phase = 0;
    for (long place : order) {
      int target = targets[(int) place];
      int qubit = Target.value(target);
      int letter = Target.letter(target) | gate.basis();
      boolean negates = gate == Gate.MPAD ? qubit == 1 : Target.isInverted(target);
      int before = letter != 0 && size > 0 && found[size - 1] >> 2 == qubit ? found[--size] & 3 : 0;
      phase += Letters.powerOfProduct(before, letter) + (negates ? 2 : 0);
      if (before != letter) {
        found[size++] = qubit << 2 | (before ^ letter);
      }
    }
    this.factors = Arrays.copyOf(found, size);
    this.power = phase & 3;
  }

  /** Returns on how many qubits it has a letter. */
  public int size() {
    return factors.length;
  }

  /** Returns the qubit of a factor. */
  public int qubit(int factor) {
    return factors[factor] >> 2;
  }

  /** Returns the letter of a factor, from 1 to 3. */
  public int letter(int factor) {
    return factors[factor] & 3;
  }

  /** Returns whether its sign is minus. That means nothing for an error or an observable. */
  public boolean negated() {
    return power >= 2;
  }

  boolean isHermitian() {
    return power % 2 == 0;
  }
}
