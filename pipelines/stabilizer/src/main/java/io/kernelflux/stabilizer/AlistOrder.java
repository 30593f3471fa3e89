package io.kernelflux.stabilizer;

/** Which size an alist file gives first. Both are in use, and the file does not say. */
public enum AlistOrder {
  /** The one order whose checks commute. If that does not decide, reading is an error. */
  AUTO,

  /** MacKay's order: the number of columns, which are the qubits, and then of rows. */
  COLUMNS_FIRST,

  /** The number of rows, which are the checks, and then of columns. */
  ROWS_FIRST
}
