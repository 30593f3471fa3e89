package io.kernelflux.benchmarks.sections;

/** The work of an elimination. A lookup XORs one 64-byte table entry into an accumulator. */
final class Lookups {
  private static final int PANEL = 64;
  private static final int LINE_BITS = 512;
  private static final int TABLES = PANEL / Byte.SIZE;

  private Lookups() {}

  /**
   * For a dense square state. In each panel, each row takes an entry of each table for each line of
   * its X and Z halves, less the X lines left of the panel, which are zero in its pivots.
   */
  static long toCanonicalize(int qubits) {
    int lines = 2 * ((qubits + LINE_BITS - 1) / LINE_BITS);
    long lookups = 0;
    for (int column = 0; column < qubits; column += PANEL) {
      lookups += (long) qubits * (lines - column / LINE_BITS) * TABLES;
    }
    return lookups;
  }
}
