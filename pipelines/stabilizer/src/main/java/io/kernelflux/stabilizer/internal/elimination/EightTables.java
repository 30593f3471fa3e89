package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;

/**
 * A table for each byte of a mask. In one round the byte picks the entry. In two, the low nibble
 * picks one of the first sixteen, and the high nibble one of the next.
 */
record EightTables(TileMath math, int rounds) implements TableMath {
  /** Those of tables 0 and 2, 1 and 3, 4 and 6, and 5 and 7. */
  static final int PAIRS = 4;

  private static final long LOW_NIBBLES = 0x0f0f0f0f0f0f0f0fL;
  private static final long SECOND_SIXTEEN = 0x1010101010101010L;

  @Override
  public int entries() {
    return rounds == 1 ? 8 * 256 : 8 * 32;
  }

  @Override
  public int pairs() {
    return PAIRS;
  }

  @Override
  public void buildTables(long[] pivots, int at, int slot) {
    int bits = 8 / rounds;
    for (int first = 0; first < PANEL; first += bits) {
      int table = Tables.start(slot) + first / 8 * Tables.STRIDE;
      int entry = first % 8 == 0 ? 0 : 16;
      math.buildTable(pivots, at + first * TILE_WORDS, bits, table + entry * TILE_WORDS);
    }
  }

  @Override
  public void writeLookups(
      long[] masks, int from, int to, int slot, int round, int[] lookups, int at) {
    long kept = rounds == 1 ? -1L : LOW_NIBBLES;
    long added = round * SECOND_SIXTEEN;
    for (int row = 0; row < to - from; row++) {
      long entries = (masks[from + row] >>> (4 * round) & kept) | added;
      lookups[at + PAIRS * row] = Tables.lookupPair(slot, (int) entries);
      lookups[at + PAIRS * row + 1] = Tables.lookupPair(slot, (int) (entries >>> 8));
      lookups[at + PAIRS * row + 2] = Tables.lookupPair(slot, (int) (entries >>> 32));
      lookups[at + PAIRS * row + 3] = Tables.lookupPair(slot, (int) (entries >>> 40));
    }
  }

  @Override
  public void multiplyRows(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    math.multiplyRows(lookups, from, to, target, at, xAt, signs);
  }
}
