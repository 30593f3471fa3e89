package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.TileMath.NO_SIGNS;

import java.util.Arrays;

/**
 * Multiplies a block of rows, each by its own choice of 64 pivots, one side of one tile at a time.
 * It sizes its tables to the work: large for many dense masks, and small for a few rows or for the
 * sparse masks of an error-correcting code.
 */
final class Multiplier implements AutoCloseable {
  /** More rows to a block use each table more, but push a tile out of the cache between panels. */
  static final int MAX_ROWS = 16_384;

  // Rough costs, in lookups of a small table.
  private static final int LARGE_TABLES_COST = 1200;
  private static final int ROW_BY_LARGE_TABLES_COST = 3;
  private static final int MIDDLE_TABLES_COST = 150;

  /** One side of a pivot tile, and a mask that covers the pivots with a bit there. */
  @SuppressWarnings("ArrayRecordComponent")
  record Pivots(long[] words, int at, long occupied) {}

  private final TileMath math = TileMath.fastest();
  private final long[] signs = new long[MAX_ROWS];
  private int slot;
  private int rows;

  /** Starts on a block. Load its masks after this, and close it to give back its tables. */
  Multiplier open(int rows) {
    Arrays.fill(signs, 0, rows, 0);
    this.rows = rows;
    this.slot = Tables.take(slot);
    return this;
  }

  /**
   * Updates one side of a tile for the block's rows from {@code from} up to {@code to}.
   *
   * @param at where the block's first row has this side
   * @param xAt where it has its unchanged x side, or {@link TileMath#NO_SIGNS}
   */
  void multiply(Pivots pivots, Masks masks, long[] target, int at, int xAt, int from, int to) {
    if (pivots.occupied() == 0 || masks.active() == 0) {
      return;
    }
    long products = masks.products(pivots.occupied(), to - from);
    // For a dense mask, one lookup in a table of four pivots does about two products.
    if (products / 2 > LARGE_TABLES_COST + (long) ROW_BY_LARGE_TABLES_COST * (to - from)) {
      buildTables(pivots, 8, -1L);
      math.multiplyRows(masks.lookups(slot), from, to, target, at, xAt, signs);
      return;
    }
    int bits = products / 4 > MIDDLE_TABLES_COST ? 4 : 2;
    buildTables(pivots, bits, pivots.occupied());
    int toX = xAt == NO_SIGNS ? 0 : xAt - at;
    long signed = xAt == NO_SIGNS ? 0 : -1L;
    for (int i = 0; i < masks.active(); i++) {
      int row = masks.activeRow(i);
      long mask = masks.of(row) & pivots.occupied();
      if (mask != 0 && row >= from && row < to) {
        int rowAt = at + row * TILE_WORDS;
        signs[row] ^= signed & math.multiplyRow(slot, bits, mask, target, rowAt, rowAt + toX);
      }
    }
  }

  /** Bit i says whether the tiles so far flip the sign of row {@code first + i}, for 32 rows. */
  int flips(int first) {
    int flips = 0;
    for (int row = Math.min(first + Integer.SIZE, rows) - 1; row >= first; row--) {
      flips = flips << 1 | (Long.bitCount(signs[row]) & 1);
    }
    return flips;
  }

  @Override
  public void close() {
    Tables.giveBack(slot);
  }

  private void buildTables(Pivots pivots, int bits, long needed) {
    for (int table = 0; table < PANEL / bits; table++) {
      if (Tables.combination(needed, bits, table) != 0) {
        int at = pivots.at() + table * bits * TILE_WORDS;
        math.buildTable(
            pivots.words(), at, bits, Tables.start(slot) + (TILE_WORDS << bits) * table);
      }
    }
  }
}
