package io.kernelflux.stabilizer.internal.elimination;

/**
 * The inner loops, over rows of eight words and one slot of {@link Tables}. The Vector API stays
 * behind this interface, so that nothing loads it where its module is absent.
 *
 * <p>A <em>sign word</em> is one whose parity is that of z(pivots) &amp; x(row).
 */
interface TileMath {
  /** In place of the position of an x side: no sign is wanted. */
  int NO_SIGNS = -1;

  static TileMath fastest() {
    return TileMathChoice.CHOSEN;
  }

  /** Fills one table with the XOR combinations of 2, 4 or 8 consecutive rows. */
  void buildTable(long[] pivots, int at, int bits, int tableAt);

  /**
   * XORs into each row its eight {@linkplain Tables#lookup lookups} in tables of eight bits, and
   * XORs its sign word into {@code signs}. Row r has its words at {@code at + 8 r}, and its x side
   * at {@code xAt + 8 r}.
   */
  void multiplyRows(int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs);

  /** The same for one row, visiting only the tables that its mask needs. Returns its sign word. */
  long multiplyRow(int slot, int bits, long mask, long[] target, int at, int xAt);

  /** For each j in {@code others}, bit j is the parity of z(k) &amp; x(j) in this pivot tile. */
  long gramLine(long[] pivotTiles, int tileAt, int k, long others);
}
