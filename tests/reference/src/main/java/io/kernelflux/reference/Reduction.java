package io.kernelflux.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The canonical forms by their definitions, one column at a time.
 *
 * @param pivots in the order found: twice the qubit, plus 1 for a z bit
 */
public record Reduction(PauliRows rows, List<Integer> pivots) {
  /** All x columns and then all z, filling rows from the top. */
  public static Reduction standard(PauliRows input) {
    Reduction form = startingFrom(input);
    IntStream.range(0, input.qubits()).forEach(qubit -> form.pivotDown(2 * qubit));
    IntStream.range(0, input.qubits()).forEach(qubit -> form.pivotDown(2 * qubit + 1));
    return form;
  }

  /** Each listed qubit's x and then its z, filling rows from the bottom. */
  public static Reduction bottomUp(PauliRows input, int... qubits) {
    Reduction form = startingFrom(input);
    for (int qubit : qubits) {
      form.pivotUp(2 * qubit);
      form.pivotUp(2 * qubit + 1);
    }
    return form;
  }

  /** Each qubit's x and then its z, filling rows from the top. Identity rows are kept. */
  public static Reduction stim(PauliRows input) {
    Reduction form = startingFrom(input);
    IntStream.range(0, 2 * input.qubits()).forEach(form::pivotDown);
    return form;
  }

  /** The standard form with no z pivot on an x pivot's qubit, and the pivots' columns first. */
  public static Reduction gottesman(PauliRows input) {
    Reduction form = startingFrom(input);
    List<Integer> order = new ArrayList<>();
    List<Integer> rest = new ArrayList<>(IntStream.range(0, input.qubits()).boxed().toList());
    for (int side = 0; side < 2; side++) {
      for (int qubit : rest) {
        if (form.pivotDown(2 * qubit + side)) {
          order.add(qubit);
        }
      }
      rest.removeAll(Set.copyOf(order));
    }
    order.addAll(rest);
    return new Reduction(form.rows.withColumns(order), form.pivots);
  }

  /** The clipped gauge. A qubit's first pivot counts as on x, and its second as on z. */
  public static Reduction clipped(PauliRows input) {
    Reduction form = startingFrom(input);
    Clipping.fromTheLeft(form.rows, form.pivots);
    Clipping.fromTheRight(form.rows);
    return form;
  }

  /** The result with phases off, in which each position keeps the phase that it came with. */
  public Reduction withPhasesOf(PauliRows input) {
    return new Reduction(new PauliRows(rows.qubits(), rows.words(), input.phases()), pivots);
  }

  public int rank() {
    return pivots.size();
  }

  public int xRank() {
    return (int) pivots.stream().filter(pivot -> pivot % 2 == 0).count();
  }

  private static Reduction startingFrom(PauliRows input) {
    return new Reduction(input.copy(), new ArrayList<>());
  }

  private boolean pivotDown(int pivot) {
    return pivot(pivot, rank(), rows.rows(), rank());
  }

  private void pivotUp(int pivot) {
    int end = rows.rows() - rank();
    pivot(pivot, 0, end, end - 1);
  }

  /** Moves the first candidate that has the bit to {@code place}, and clears it in all others. */
  private boolean pivot(int pivot, int from, int to, int place) {
    int column = pivot % 2 == 0 ? rows.x(pivot / 2) : rows.z(pivot / 2);
    int first = from;
    while (first < to && !rows.has(first, column)) {
      first++;
    }
    if (first == to) {
      return false;
    }
    rows.swap(first, place);
    for (int row = 0; row < rows.rows(); row++) {
      if (row != place && rows.has(row, column)) {
        rows.multiply(row, place);
      }
    }
    return pivots.add(pivot);
  }
}
