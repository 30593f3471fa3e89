package io.kernelflux.stabilizer;

/** What projecting a tableau on a Pauli found, and did. */
public sealed interface Projection {
  /**
   * The Pauli anticommuted with a row, and has taken the first such row's place.
   *
   * @param row QuantumClifford.jl's index, counted from 0
   */
  record Replaced(int row) implements Projection {}

  /**
   * The Pauli is i<sup>k</sup> times a member of the group. The tableau is now in standard form.
   *
   * @param power k: 0 if a measurement would give +1, and 2 if it would give -1
   */
  record InGroup(int power) implements Projection {}

  /**
   * The Pauli commutes with every row but is outside the group, as a code's logical operator is.
   * The tableau is now in standard form, and the Pauli was not added.
   *
   * @param rank the tableau's rank, which QuantumClifford.jl gives as the index
   */
  record Independent(int rank) implements Projection {}
}
