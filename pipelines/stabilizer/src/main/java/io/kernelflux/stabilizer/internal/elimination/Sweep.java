package io.kernelflux.stabilizer.internal.elimination;

/** The order in which a pass visits the columns, and where it puts its pivots' rows. */
public enum Sweep {
  /** All x columns and then all z columns, filling rows from the top. */
  SIDES,

  /** The same, but a qubit with an x pivot gets no z pivot. */
  DISTINCT_SIDES,

  /** Each qubit's x and then its z, filling rows from the top. */
  PAIRS,

  /** The same, filling rows from the bottom. */
  PAIRS_UPWARD,

  /** Each qubit's first two letters, filling rows from the top. No pivot changes an earlier one. */
  CLIP,

  /** The same, seeking from the last row to the first, and moving no row. */
  CLIP_IN_PLACE;

  /** What kernels are given. They rely on the order of the constants. */
  @SuppressWarnings("EnumOrdinal")
  int code() {
    return ordinal();
  }

  /** Whether a panel is both sides of 32 qubits, and not one side of 64. */
  boolean isPaired() {
    return compareTo(PAIRS) >= 0;
  }
}
