package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.TileMath.NO_SIGNS;

import java.util.Arrays;

/**
 * Multiplies a block of rows, each by its own choice of 64 pivots, one tile at a time. Dense masks
 * go through tables, and the sparse masks of an error-correcting code take their pivots one by one.
 */
final class Multiplier implements AutoCloseable {
  /** More rows to a block use each table more, but push a tile out of the cache between panels. */
  static final int MAX_CHUNKS = 256;

  // Rough costs, in products of one pivot and one line.
  private static final int ENTRY_COST = 1;
  private static final int ROUND_COST = 5;
  private static final int LONE_ROW_COST = 8;

  /** Some chunks of both sides of a tile. */
  record Target(Side x, Side z, int firstChunk, int endChunk) {}

  private final TileMath math = TileMath.fastest();
  private final long[] signs = new long[MAX_CHUNKS * CHUNK];
  private int slot;
  private int firstRow;
  private boolean withSigns;
  private boolean anySign;

  /** Starts on the block that begins with this chunk. Close it to give back its tables. */
  Multiplier open(int firstChunk, boolean withSigns) {
    if (anySign) {
      Arrays.fill(signs, 0);
      anySign = false;
    }
    this.firstRow = firstChunk * CHUNK;
    this.withSigns = withSigns;
    this.slot = Tables.take(slot);
    return this;
  }

  /**
   * Multiplies by one tile of the pivots, whose absent lines must be zero if any is present.
   * Returns false if there was nothing to do.
   */
  boolean multiply(Side pivotsX, Side pivotsZ, Masks masks, Target target) {
    if (masks.activeChunks() == 0 || (pivotsX.present(0) | pivotsZ.present(0)) == 0) {
      return false;
    }
    // The z side goes first, since its signs need the old x side.
    multiplySide(pivotsZ, masks, target, target.z(), withSigns);
    multiplySide(pivotsX, masks, target, target.x(), false);
    return true;
  }

  /** Hands over whether the tiles so far flip the sign of each row of these chunks. */
  void takeFlips(int endChunk, Flips flips) {
    for (int chunk = firstRow / CHUNK; anySign && chunk < endChunk; chunk++) {
      int first = chunk * CHUNK - firstRow;
      long flipped = 0;
      for (int row = 0; row < CHUNK; row++) {
        flipped |= (Long.bitCount(signs[first + row]) & 1L) << row;
        signs[first + row] = 0;
      }
      flips.accept(chunk, flipped);
    }
    anySign = false;
  }

  @FunctionalInterface
  interface Flips {
    void accept(int chunk, long rows);
  }

  @Override
  public void close() {
    Tables.giveBack(slot);
  }

  private void multiplySide(Side pivots, Masks masks, Target target, Side side, boolean signed) {
    long occupied = pivots.present(0);
    if (occupied == 0) {
      return;
    }
    if (tablesPay(Long.bitCount(occupied), masks, target.endChunk() - target.firstChunk())) {
      masks.tables().buildTables(pivots.words(), pivots.at(), slot);
      multiplyByTables(masks, target, side, signed);
    } else {
      multiplyOneByOne(pivots, masks, target, side, signed);
    }
  }

  /** For so many pivots, and so many of the masks' chunks. */
  private static boolean tablesPay(int pivots, Masks masks, int chunks) {
    long oneByOne = masks.products() * pivots / PANEL + (long) LONE_ROW_COST * masks.activeRows();
    long lookups = (long) ROUND_COST * masks.tables().rounds() * CHUNK * masks.activeChunks();
    long entries = masks.tables().entries();
    return (oneByOne - lookups) * chunks > ENTRY_COST * entries * masks.chunks();
  }

  /** Takes the active chunks in runs that all need signs, or all do not. */
  private void multiplyByTables(Masks masks, Target target, Side side, boolean signed) {
    Side x = target.x();
    int chunk = target.firstChunk();
    while (chunk < target.endChunk()) {
      int first = chunk;
      boolean hasX = signed && x.present(first) != 0;
      while (chunk < target.endChunk()
          && masks.active(chunk) != 0
          && hasX == (signed && x.present(chunk) != 0)) {
        side.includeAll(chunk);
        if (hasX) {
          x.includeAll(chunk);
        }
        chunk++;
      }
      if (chunk == first) {
        chunk++;
      } else {
        multiplyRun(masks, side, hasX ? x.lineAt(firstRow) : NO_SIGNS, first, chunk);
        anySign |= hasX;
      }
    }
  }

  private void multiplyRun(Masks masks, Side side, int xAt, int firstChunk, int endChunk) {
    int from = firstChunk * CHUNK - firstRow;
    int to = Math.min(endChunk * CHUNK, side.rows()) - firstRow;
    TableMath tables = masks.tables();
    for (int round = 0; round < tables.rounds(); round++) {
      int[] lookups = masks.lookups(slot, round);
      tables.multiplyRows(lookups, from, to, side.words(), side.lineAt(firstRow), xAt, signs);
    }
  }

  /** Takes a chunk's last row first, so the pivots can be multiplied by earlier ones in place. */
  private void multiplyOneByOne(
      Side pivots, Masks masks, Target target, Side side, boolean signed) {
    long occupied = pivots.present(0);
    for (int chunk = target.firstChunk(); chunk < target.endChunk(); chunk++) {
      long withX = signed ? target.x().present(chunk) : 0;
      for (long left = masks.active(chunk); left != 0; ) {
        long bit = Long.highestOneBit(left);
        left ^= bit;
        int row = chunk * CHUNK + Long.numberOfTrailingZeros(bit);
        long mask = masks.ofActive(row) & occupied;
        if (mask != 0) {
          side.include(chunk, bit);
          int xAt = (withX & bit) == 0 ? NO_SIGNS : target.x().lineAt(row);
          long sign =
              math.multiplyRow(
                  pivots.words(), pivots.at(), mask, side.words(), side.lineAt(row), xAt);
          if (sign != 0) {
            signs[row - firstRow] ^= sign;
            anySign = true;
          }
        }
      }
    }
  }
}
