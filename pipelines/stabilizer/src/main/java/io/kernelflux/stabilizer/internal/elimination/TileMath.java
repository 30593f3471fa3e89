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

  /** Fills one table with the XOR combinations of two or more consecutive rows. */
  void buildTable(long[] pivots, int at, int bits, int tableAt);

  /**
   * XORs into each row its lookups in {@link EightTables}, and XORs its sign word into {@code
   * signs}. Row r has its words at {@code at + 8 r}, and its x side at {@code xAt + 8 r}.
   */
  void multiplyRows(int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs);

  /** XORs the pivots of a mask into one line, without tables. Returns its sign word, or 0. */
  long multiplyRow(long[] pivots, int pivotsAt, long mask, long[] target, int at, int xAt);

  /**
   * For each j in {@code others}, bit j is the parity of line {@code zLine} &amp; line j over these
   * pivot tiles, whose z lines follow their x lines.
   */
  long gramLine(long[] pivotTiles, int[] tilesAt, int zLine, long others);
}
