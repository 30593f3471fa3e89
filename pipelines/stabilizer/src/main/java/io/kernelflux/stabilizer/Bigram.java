package io.kernelflux.stabilizer;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where each independent row of the clipped gauge begins and ends. That gives the entropy of every
 * run of neighbouring qubits, for mixed states too. Immutable.
 */
public final class Bigram {
  private final int qubits;
  private final int[] ends;

  /** Takes over each row's first and last qubit. */
  Bigram(int qubits, int[] ends) {
    this.qubits = qubits;
    this.ends = ends;
  }

  public int rows() {
    return ends.length / 2;
  }

  /** The first qubit on which the row has a letter. */
  public int first(int row) {
    return ends[2 * Objects.checkIndex(row, rows())];
  }

  /** The last qubit on which the row has a letter. */
  public int last(int row) {
    return ends[2 * Objects.checkIndex(row, rows()) + 1];
  }

  /** The entropy in bits of the qubits from {@code from} up to, but without, {@code to}. */
  public int entropy(int from, int to) {
    Objects.checkFromToIndex(from, to, qubits);
    return to
        - from
        - (int)
            IntStream.range(0, rows()).filter(row -> first(row) >= from && last(row) < to).count();
  }

  /** Entry k is the entropy of the first k qubits, from none to all of them. */
  public int[] entropies() {
    int[] bits = new int[qubits + 1];
    Arrays.fill(bits, 1, bits.length, 1);
    for (int row = 0; row < rows(); row++) {
      bits[last(row) + 1]--;
    }
    for (int cut = 1; cut <= qubits; cut++) {
      bits[cut] += bits[cut - 1];
    }
    return bits;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bigram that && qubits == that.qubits && Arrays.equals(ends, that.ends);
  }

  @Override
  public int hashCode() {
    return Objects.hash(qubits, Arrays.hashCode(ends));
  }

  @Override
  public String toString() {
    return IntStream.range(0, rows())
        .mapToObj(row -> first(row) + "-" + last(row))
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
