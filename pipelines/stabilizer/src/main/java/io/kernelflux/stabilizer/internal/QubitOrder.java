package io.kernelflux.stabilizer.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * An order of all of a tableau's qubits, in which some come first. It is kept as runs of
 * neighbours, since an int for each qubit would outweigh a tableau of few rows.
 *
 * @param runs two ints for each run: the place where it ends, and an offset. The qubit at a place
 *     is {@code offset + step * place}. The last run has the offset 0 and no end. It covers a row's
 *     spare bits, where a negative qubit stands for the identity.
 * @param step 1, or -1 for the reversed order
 * @param leading how many come first
 */
@SuppressWarnings("ArrayRecordComponent")
public record QubitOrder(int[] runs, int step, int size, int leading) {
  public static final int NO_END = Integer.MAX_VALUE;

  /** The listed qubits, each once, and then the others in rising order. */
  public static QubitOrder startingWith(int[] listed, int qubits) {
    Builder order = new Builder();
    BitSet seen = new BitSet();
    for (int qubit : listed) {
      if (!seen.get(checked(qubit, qubits))) {
        seen.set(qubit);
        order.add(qubit, 1);
      }
    }
    int leading = order.places;
    seen.flip(0, qubits);
    return order.addAll(seen).build(leading);
  }

  /** The qubits that are not listed come first. */
  public static QubitOrder endingWith(int[] listed, int qubits) {
    BitSet last = new BitSet();
    Arrays.stream(listed).forEach(qubit -> last.set(checked(qubit, qubits)));
    BitSet first = (BitSet) last.clone();
    first.flip(0, qubits);
    return new Builder().addAll(first).addAll(last).build(first.cardinality());
  }

  public static QubitOrder reversed(int qubits) {
    return new QubitOrder(new int[] {qubits, qubits - 1, NO_END, 0}, -1, qubits, qubits);
  }

  public boolean isRising() {
    return step == 1 && runs[0] >= size;
  }

  /** The qubit at a place. */
  public int at(int place) {
    int low = 0;
    for (int high = runs.length / 2 - 1; low < high; ) {
      int middle = (low + high) / 2;
      if (place < runs[2 * middle]) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return runs[2 * low + 1] + step * place;
  }

  /** The qubit at each place. */
  public int[] qubits() {
    return IntStream.range(0, size).map(this::at).toArray();
  }

  /** The order that has at each qubit its place in this one. */
  public QubitOrder inverse() {
    if (step < 0) {
      return this;
    }
    long[] byQubit = new long[runs.length / 2 - 1];
    Arrays.setAll(byQubit, run -> (long) (startOf(run) + runs[2 * run + 1]) << Integer.SIZE | run);
    Arrays.sort(byQubit);
    Builder inverse = new Builder();
    for (long key : byQubit) {
      int run = (int) key;
      inverse.add(startOf(run), runs[2 * run] - startOf(run));
    }
    return inverse.build(size);
  }

  /** The qubits with blanks between them, and perhaps with each run as a range. */
  public String toText(boolean inRanges) {
    StringJoiner text = new StringJoiner(" ");
    for (int place = 0, run = 0; place < size; run++) {
      int end = inRanges ? runs[2 * run] : place + 1;
      text.add(end == place + 1 ? Integer.toString(at(place)) : at(place) + "-" + at(end - 1));
      place = end;
    }
    return text.toString();
  }

  private int startOf(int run) {
    return run == 0 ? 0 : runs[2 * run - 2];
  }

  private static int checked(int qubit, int qubits) {
    if (qubit < 0 || qubit >= qubits) {
      throw new IllegalArgumentException(
          "There is no qubit %d: the tableau has qubits 0 to %d.".formatted(qubit, qubits - 1));
    }
    return qubit;
  }

  private static final class Builder {
    private final IntStream.Builder runs = IntStream.builder();
    private int places;
    private int offset;

    void add(int firstQubit, int count) {
      if (places > 0 && firstQubit - places != offset) {
        runs.add(places).add(offset);
      }
      offset = firstQubit - places;
      places += count;
    }

    Builder addAll(BitSet qubits) {
      for (int first = qubits.nextSetBit(0); first >= 0; ) {
        int end = qubits.nextClearBit(first);
        add(first, end - first);
        first = qubits.nextSetBit(end);
      }
      return this;
    }

    QubitOrder build(int leading) {
      int[] all = runs.add(places).add(offset).add(NO_END).add(0).build().toArray();
      return new QubitOrder(all, 1, places, leading);
    }
  }
}
