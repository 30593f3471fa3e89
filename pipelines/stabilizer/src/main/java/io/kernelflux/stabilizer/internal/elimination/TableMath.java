package io.kernelflux.stabilizer.internal.elimination;

/**
 * One form of the Method of Four Russians. A row's mask is cut into pieces, and each piece is a
 * <em>lookup</em> in a table of the XOR combinations of its pivots. Lookups are worked out once for
 * all tiles, {@linkplain Tables#lookupPair two to an int}, which spares the inner loop a third of
 * its instructions.
 */
interface TableMath {
  int MOST_PAIRS = 5;

  /** How many ints beyond the last row's {@link #writeLookups} may write. */
  int SPARE_INTS = 3;

  /** The fastest for so many chunks of rows. */
  static TableMath forChunks(int chunks) {
    // Up to here, filling large tables costs more than a second round of lookups.
    return chunks <= 8 ? TileMathChoice.FEW_ROWS : TileMathChoice.MANY_ROWS;
  }

  /** How many entries the tables have together. */
  int entries();

  /** How many passes over the rows it takes, each with lookups of its own. */
  int rounds();

  /** How many ints hold a row's lookups of one round. */
  int pairs();

  /** Fills a slot of {@link Tables} from the 64 lines that begin at this place. */
  void buildTables(long[] pivots, int at, int slot);

  /** Turns some masks into a round's lookups, in order of the rows. */
  void writeLookups(long[] masks, int from, int to, int slot, int round, int[] lookups, int at);

  /** As {@link TileMath#multiplyRows}, with this form's lookups. */
  void multiplyRows(int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs);
}
