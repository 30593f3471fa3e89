package io.kernelflux.stabilizer;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pivots that a canonicalization found, and what they reveal. Immutable. */
public final class Pivots {
  private final Form form;
  private final int rows;
  private final int qubits;
  private final int[] columns;

  /** Takes over the pivots' columns, in the order found: twice the qubit, plus 1 for a z bit. */
  Pivots(Form form, int rows, int qubits, int[] columns) {
    this.form = form;
    this.rows = rows;
    this.qubits = qubits;
    this.columns = columns;
  }

  /** How many pivots there are. Over all qubits, that is how many valid rows are independent. */
  public int rank() {
    return columns.length;
  }

  /**
   * How many pivots are on x bits. In the standard and Gottesman forms, these are the top rows, and
   * no other has an X or a Y. Gottesman's {@code r} is this, and his {@code s} the rest of the
   * rank.
   */
  public int xRank() {
    return (int) qubitsOn(0).count();
  }

  /** How many rows are no pivot. In {@link Form#RREF} they are the top rows. */
  public int remaining() {
    return rows - rank();
  }

  /** Each pivot's qubit in the input, in the order in which they were found. */
  public int[] qubits() {
    return Arrays.stream(columns).map(column -> column / 2).toArray();
  }

  /**
   * The first of the Gottesman form's two reorderings: its column j is the input's qubit {@code
   * xPermutation[zPermutation[j]]}. For the other forms, both are the identity.
   */
  public int[] xPermutation() {
    return movedToTheFront(qubitsOn(0));
  }

  /** The second reordering; see {@link #xPermutation}. */
  public int[] zPermutation() {
    int[] first = xPermutation();
    int[] places = new int[qubits];
    for (int place = 0; place < qubits; place++) {
      places[first[place]] = place;
    }
    return movedToTheFront(Arrays.stream(qubits()).map(qubit -> places[qubit]));
  }

  private IntStream qubitsOn(int side) {
    return Arrays.stream(columns).filter(column -> column % 2 == side).map(column -> column / 2);
  }

  private int[] movedToTheFront(IntStream chosen) {
    BitSet front = new BitSet(qubits);
    if (form == Form.GOTTESMAN) {
      chosen.forEach(front::set);
    }
    return IntStream.concat(front.stream(), IntStream.range(0, qubits).filter(q -> !front.get(q)))
        .toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pivots that
        && form == that.form
        && rows == that.rows
        && qubits == that.qubits
        && Arrays.equals(columns, that.columns);
  }

  @Override
  public int hashCode() {
    return Objects.hash(form, rows, qubits, Arrays.hashCode(columns));
  }

  @Override
  public String toString() {
    return "%d pivots in %d rows, %d of them on x bits".formatted(rank(), rows, xRank());
  }
}
