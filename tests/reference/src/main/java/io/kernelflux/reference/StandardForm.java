package io.kernelflux.reference;

/** The standard form by its definition: one column at a time, all x columns and then all z. */
public record StandardForm(PauliRows rows, int xRank, int rank) {
  /** With phases off, each position keeps the phase that it came with. */
  public static StandardForm of(PauliRows input, boolean withPhases) {
    PauliRows rows = input.copy();
    int rank = 0;
    for (int qubit = 0; qubit < rows.qubits(); qubit++) {
      rank += pivot(rows, rows.x(qubit), rank) ? 1 : 0;
    }
    int xRank = rank;
    for (int qubit = 0; qubit < rows.qubits(); qubit++) {
      rank += pivot(rows, rows.z(qubit), rank) ? 1 : 0;
    }
    int[] phases = withPhases ? rows.phases() : input.phases().clone();
    return new StandardForm(new PauliRows(rows.qubits(), rows.words(), phases), xRank, rank);
  }

  /** Moves the first row from {@code place} on that has the column there, and clears the others. */
  private static boolean pivot(PauliRows rows, int column, int place) {
    int first = place;
    while (first < rows.rows() && !rows.has(first, column)) {
      first++;
    }
    if (first == rows.rows()) {
      return false;
    }
    rows.swap(first, place);
    for (int row = 0; row < rows.rows(); row++) {
      if (row != place && rows.has(row, column)) {
        rows.multiply(row, place);
      }
    }
    return true;
  }
}
