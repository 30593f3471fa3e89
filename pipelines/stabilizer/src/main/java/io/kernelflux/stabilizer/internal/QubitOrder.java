package io.kernelflux.stabilizer.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * An order of all of a tableau's qubits, in which some come first.
 *
 * @param leading how many come first
 */
@SuppressWarnings("ArrayRecordComponent")
public record QubitOrder(int[] qubits, int leading) {
  /** The listed qubits, each once, and then the others in rising order. */
  public static QubitOrder startingWith(int[] listed, int qubits) {
    int[] order = new int[qubits];
    BitSet seen = new BitSet(qubits);
    int leading = 0;
    for (int qubit : listed) {
      if (!seen.get(checked(qubit, qubits))) {
        seen.set(qubit);
        order[leading++] = qubit;
      }
    }
    for (int place = leading, qubit = -1; place < qubits; place++) {
      qubit = seen.nextClearBit(qubit + 1);
      order[place] = qubit;
    }
    return new QubitOrder(order, leading);
  }

  /** The qubits that are not listed come first. */
  public static QubitOrder endingWith(int[] listed, int qubits) {
    QubitOrder opposite = startingWith(listed, qubits);
    return startingWith(Arrays.copyOfRange(opposite.qubits, opposite.leading, qubits), qubits);
  }

  public static QubitOrder reversed(int qubits) {
    return new QubitOrder(IntStream.range(0, qubits).map(q -> qubits - 1 - q).toArray(), qubits);
  }

  public boolean isRising() {
    return IntStream.range(0, qubits.length).allMatch(place -> qubits[place] == place);
  }

  /** Each qubit's place in this order. */
  public int[] places() {
    int[] places = new int[qubits.length];
    for (int place = 0; place < qubits.length; place++) {
      places[qubits[place]] = place;
    }
    return places;
  }

  private static int checked(int qubit, int qubits) {
    if (qubit < 0 || qubit >= qubits) {
      throw new IllegalArgumentException(
          "There is no qubit %d: the tableau has qubits 0 to %d.".formatted(qubit, qubits - 1));
    }
    return qubit;
  }
}
