package io.kernelflux.stabilizer.internal.elimination;

/** One panel's masks for a block of rows, in the forms that {@link Multiplier} reads fastest. */
final class Masks {
  static final int BYTES_PER_ROW = Long.BYTES + 9 * Integer.BYTES;

  private long[] masks = new long[0];
  private int[] activeRows = new int[0];
  private int[] lookups = new int[0];
  private int rows;
  private int active;
  private long products;
  private boolean lookupsReady;

  Masks load(long[] source, int from, int rows) {
    if (masks.length < rows) {
      masks = new long[rows];
      activeRows = new int[rows];
    }
    System.arraycopy(source, from, masks, 0, rows);
    int found = 0;
    long bits = 0;
    for (int row = 0; row < rows; row++) {
      if (masks[row] != 0) {
        activeRows[found++] = row;
        bits += Long.bitCount(masks[row]);
      }
    }
    this.rows = rows;
    this.active = found;
    this.products = bits;
    this.lookupsReady = false;
    return this;
  }

  long of(int row) {
    return masks[row];
  }

  /** How many rows have a mask that is not zero. */
  int active() {
    return active;
  }

  int activeRow(int index) {
    return activeRows[index];
  }

  /** About how many products of a pivot and a row there are, for these pivots and so many rows. */
  long products(long pivots, int someRows) {
    return products * Long.bitCount(pivots) * someRows / ((long) Layout.PANEL * rows);
  }

  /** Worked out once for all tiles, which spares the inner loop a third of its instructions. */
  int[] lookups(int slot) {
    if (!lookupsReady) {
      if (lookups.length < 8 * rows) {
        lookups = new int[8 * rows];
      }
      for (int row = 0; row < rows; row++) {
        long mask = masks[row];
        for (int table = 0; table < 8; table++) {
          lookups[8 * row + table] = Tables.lookup(slot, (int) (mask >>> (8 * table)) & 255);
        }
      }
      lookupsReady = true;
    }
    return lookups;
  }
}
