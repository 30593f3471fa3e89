package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pivots that a canonicalization found, and what they reveal. Immutable. */
public final class Pivots {
  private static final int MOST_LISTED = 1 << 16;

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

  /** The input's qubit in each column of the result. Only the Gottesman form moves any. */
  public int[] permutation() {
    return order().qubits();
  }

  /**
   * Names the {@link #permutation} in a sentence, unless every qubit has kept its place. In a list
   * of over 65,536 qubits, neighbours that stay together are a range, such as {@code 3-70000}.
   */
  public Optional<String> describePermutation() {
    QubitOrder order = order();
    return order.isRising()
        ? Optional.empty()
        : Optional.of("The columns are the input's qubits " + order.toText(qubits > MOST_LISTED));
  }

  private QubitOrder order() {
    return QubitOrder.startingWith(form == Form.GOTTESMAN ? qubits() : new int[0], qubits);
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
