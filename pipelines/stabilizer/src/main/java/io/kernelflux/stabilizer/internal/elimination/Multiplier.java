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

  /**
   * The block's rows from {@code from} up to {@code to}, in one side of a tile.
   *
   * @param at where the block's first row has this side
   * @param xAt where it has the unchanged x side, which gives the signs of a range of these rows
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Rows(long[] words, int at, int from, int to, int xAt, int signedFrom, int signedTo) {
    Rows(long[] words, int at, int from, int to) {
      this(words, at, from, to, at, to, to);
    }

    Rows signedBy(int xAt, int first, int end) {
      int start = Math.max(from, Math.min(first, to));
      return new Rows(words, at, from, to, xAt, start, Math.max(start, Math.min(end, to)));
    }
  }

  private final TileMath math = TileMath.fastest();
  private final long[] signs = new long[MAX_ROWS];
  private int slot;
  private int rows;
  private boolean anySign;

  /** Starts on a block. Load its masks after this, and close it to give back its tables. */
  Multiplier open(int rows) {
    if (anySign) {
      Arrays.fill(signs, 0, this.rows, 0);
      anySign = false;
    }
    this.rows = rows;
    this.slot = Tables.take(slot);
    return this;
  }

  /** Returns false if there was nothing to do. */
  boolean multiply(Pivots pivots, Masks masks, Rows target) {
    if (pivots.occupied() == 0 || masks.active() == 0) {
      return false;
    }
    int count = target.to() - target.from();
    long products = masks.products(pivots.occupied(), count);
    // For a dense mask, one lookup in a table of four pivots does about two products.
    if (products / 2 > LARGE_TABLES_COST + (long) ROW_BY_LARGE_TABLES_COST * count) {
      buildTables(pivots, 8, -1L);
      multiplyAll(masks.lookups(slot), target);
    } else {
      int bits = products / 4 > MIDDLE_TABLES_COST ? 4 : 2;
      buildTables(pivots, bits, pivots.occupied());
      multiplyActive(bits, pivots.occupied(), masks, target);
    }
    return true;
  }

  /** False if no sign flips, as is usual for a CSS code. */
  boolean mayFlip() {
    return anySign;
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

  private void multiplyAll(int[] lookups, Rows target) {
    long[] words = target.words();
    int at = target.at();
    anySign |= target.signedFrom() < target.signedTo();
    math.multiplyRows(lookups, target.from(), target.signedFrom(), words, at, NO_SIGNS, signs);
    math.multiplyRows(
        lookups, target.signedFrom(), target.signedTo(), words, at, target.xAt(), signs);
    math.multiplyRows(lookups, target.signedTo(), target.to(), words, at, NO_SIGNS, signs);
  }

  private void multiplyActive(int bits, long occupied, Masks masks, Rows target) {
    for (int i = 0; i < masks.active(); i++) {
      int row = masks.activeRow(i);
      long mask = masks.of(row) & occupied;
      if (mask != 0 && row >= target.from() && row < target.to()) {
        boolean signed = row >= target.signedFrom() && row < target.signedTo();
        int at = target.at() + row * TILE_WORDS;
        int xAt = signed ? target.xAt() + row * TILE_WORDS : at;
        long sign = math.multiplyRow(slot, bits, mask, target.words(), at, xAt);
        if (signed && sign != 0) {
          signs[row] ^= sign;
          anySign = true;
        }
      }
    }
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
