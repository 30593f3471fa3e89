package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Tables.WORDS;

import java.util.Arrays;

/** The inner loops in plain Java, on four words at a time: as many as stay in registers. */
final class PlainTileMath implements TileMath {
  @Override
  public void buildTable(long[] pivots, int at, int bits, int tableAt) {
    Arrays.fill(WORDS, tableAt, tableAt + TILE_WORDS, 0);
    for (int bit = 0; bit < bits; bit++) {
      int known = TILE_WORDS << bit;
      for (int word = 0; word < TILE_WORDS; word += 4) {
        int pivot = at + bit * TILE_WORDS + word;
        long a = pivots[pivot];
        long b = pivots[pivot + 1];
        long c = pivots[pivot + 2];
        long d = pivots[pivot + 3];
        for (int entry = tableAt + word; entry < tableAt + known; entry += TILE_WORDS) {
          WORDS[entry + known] = WORDS[entry] ^ a;
          WORDS[entry + known + 1] = WORDS[entry + 1] ^ b;
          WORDS[entry + known + 2] = WORDS[entry + 2] ^ c;
          WORDS[entry + known + 3] = WORDS[entry + 3] ^ d;
        }
      }
    }
  }

  @Override
  public void multiplyRows(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    for (int row = from; row < to; row++) {
      for (int word = 0; word < TILE_WORDS; word += 4) {
        long a = 0;
        long b = 0;
        long c = 0;
        long d = 0;
        for (int pair = 0; pair < EightTables.PAIRS; pair++) {
          int both = lookups[EightTables.PAIRS * row + pair];
          int table = Tables.FIRST + (pair + (pair & 2)) * Tables.STRIDE + (word & 4);
          int low = table + (both & 0xffff) * Tables.LOOKUP_UNIT;
          int high = table + 2 * Tables.STRIDE + (both >>> 16) * Tables.LOOKUP_UNIT;
          a ^= WORDS[low] ^ WORDS[high];
          b ^= WORDS[low + 1] ^ WORDS[high + 1];
          c ^= WORDS[low + 2] ^ WORDS[high + 2];
          d ^= WORDS[low + 3] ^ WORDS[high + 3];
        }
        int offset = row * TILE_WORDS + word;
        if (xAt != NO_SIGNS) {
          signs[row] ^= overlap(a, b, c, d, target, xAt + offset);
        }
        xorInto(a, b, c, d, target, at + offset);
      }
    }
  }

  @Override
  public long multiplyRow(long[] pivots, int pivotsAt, long mask, long[] target, int at, int xAt) {
    long sign = 0;
    for (int word = 0; word < TILE_WORDS; word += 4) {
      long a = 0;
      long b = 0;
      long c = 0;
      long d = 0;
      for (long left = mask; left != 0; left &= left - 1) {
        int pivot = pivotsAt + Long.numberOfTrailingZeros(left) * TILE_WORDS + word;
        a ^= pivots[pivot];
        b ^= pivots[pivot + 1];
        c ^= pivots[pivot + 2];
        d ^= pivots[pivot + 3];
      }
      if (xAt != NO_SIGNS) {
        sign ^= overlap(a, b, c, d, target, xAt + word);
      }
      xorInto(a, b, c, d, target, at + word);
    }
    return sign;
  }

  private static long overlap(long a, long b, long c, long d, long[] words, int at) {
    return (a & words[at]) ^ (b & words[at + 1]) ^ (c & words[at + 2]) ^ (d & words[at + 3]);
  }

  private static void xorInto(long a, long b, long c, long d, long[] words, int at) {
    words[at] ^= a;
    words[at + 1] ^= b;
    words[at + 2] ^= c;
    words[at + 3] ^= d;
  }

  @Override
  public long gramLine(long[] pivotTiles, int[] tilesAt, int zLine, long others) {
    long line = 0;
    for (int tileAt : tilesAt) {
      for (int word = tileAt; word < tileAt + TILE_WORDS; word += 4) {
        int z = word + zLine * TILE_WORDS;
        long a = pivotTiles[z];
        long b = pivotTiles[z + 1];
        long c = pivotTiles[z + 2];
        long d = pivotTiles[z + 3];
        for (long left = (a | b | c | d) == 0 ? 0 : others; left != 0; left &= left - 1) {
          int x = word + Long.numberOfTrailingZeros(left) * TILE_WORDS;
          line ^= left & -left & -(Long.bitCount(overlap(a, b, c, d, pivotTiles, x)) & 1);
        }
      }
    }
    return line;
  }
}
