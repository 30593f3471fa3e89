package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Tables.BYTE_TABLE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Tables.WORDS;
import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The inner loops in vectors of the processor's own width. They work on a pair of vectors at a
 * time, which is half a row, a row, or one row twice, which the compiler reduces to once.
 *
 * <p>The loops call no helper of ours. Vector operations use up the compiler's budget for inlining,
 * and a helper that is then left out boxes its vectors or hides an index's range.
 */
final class VectorTileMath implements TileMath {
  private static final VectorSpecies<Long> SPECIES =
      LongVector.SPECIES_PREFERRED.length() > TILE_WORDS
          ? LongVector.SPECIES_512
          : LongVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();

  /** The second vector of a pair. Where one vector is a whole row, it is the first again. */
  private static final int SECOND = WIDTH % TILE_WORDS;

  /** Changes no part's offset, but shows the compiler its range. */
  private static final int PART_MASK = (-2 * WIDTH) & (TILE_WORDS - 1);

  static boolean hasVectorUnit() {
    return WIDTH >= 2 && TILE_WORDS % WIDTH == 0;
  }

  @Override
  public void buildTable(long[] pivots, int at, int bits, int tableAt) {
    for (int word = 0; word < TILE_WORDS; word += 2 * WIDTH) {
      buildTablePart(pivots, at + word, bits, tableAt + word);
    }
  }

  /** Goes through the pairs of entries in Gray code order, so each takes one more pivot. */
  private static void buildTablePart(long[] pivots, int at, int bits, int tableAt) {
    LongVector lowestA = fromArray(SPECIES, pivots, at);
    LongVector lowestB = fromArray(SPECIES, pivots, at + SECOND);
    LongVector a = LongVector.zero(SPECIES);
    LongVector b = a;
    for (int step = 0; step < 1 << (bits - 1); step++) {
      int entry = tableAt + (step ^ (step >> 1)) * 2 * TILE_WORDS;
      a.intoArray(WORDS, entry);
      b.intoArray(WORDS, entry + SECOND);
      a.lanewise(XOR, lowestA).intoArray(WORDS, entry + TILE_WORDS);
      b.lanewise(XOR, lowestB).intoArray(WORDS, entry + TILE_WORDS + SECOND);
      int next = at + ((Integer.numberOfTrailingZeros(step + 1) + 1) & (bits - 1)) * TILE_WORDS;
      a = a.lanewise(XOR, fromArray(SPECIES, pivots, next));
      b = b.lanewise(XOR, fromArray(SPECIES, pivots, next + SECOND));
    }
  }

  @Override
  public void multiplyRows(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    for (int word = 0; word < TILE_WORDS; word += 2 * WIDTH) {
      if (xAt == NO_SIGNS) {
        multiplyPart(word, lookups, from, to, target, at + word);
      } else {
        multiplyPartWithSigns(word, lookups, from, to, target, at + word, xAt + word, signs);
      }
    }
  }

  private static void multiplyPart(
      int word, int[] lookups, int from, int to, long[] target, int at) {
    int start = Tables.FIRST + (word & PART_MASK);
    for (int row = from; row < to; row++) {
      int rowAt = at + row * TILE_WORDS;
      LongVector a = fromArray(SPECIES, target, rowAt);
      LongVector b = fromArray(SPECIES, target, rowAt + SECOND);
      for (int table = 0; table < 8; table++) {
        int entry =
            start + table * BYTE_TABLE_WORDS + (lookups[8 * row + table] & Tables.LOOKUP_MASK);
        a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
        b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      }
      a.intoArray(target, rowAt);
      b.intoArray(target, rowAt + SECOND);
    }
  }

  private static void multiplyPartWithSigns(
      int word, int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    int start = Tables.FIRST + (word & PART_MASK);
    for (int row = from; row < to; row++) {
      LongVector a = LongVector.zero(SPECIES);
      LongVector b = a;
      for (int table = 0; table < 8; table++) {
        int entry =
            start + table * BYTE_TABLE_WORDS + (lookups[8 * row + table] & Tables.LOOKUP_MASK);
        a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
        b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      }
      int x = xAt + row * TILE_WORDS;
      int z = at + row * TILE_WORDS;
      LongVector overlap = a.and(fromArray(SPECIES, target, x));
      if (SECOND != 0) {
        overlap = overlap.lanewise(XOR, b.and(fromArray(SPECIES, target, x + SECOND)));
        b.lanewise(XOR, fromArray(SPECIES, target, z + SECOND)).intoArray(target, z + SECOND);
      }
      a.lanewise(XOR, fromArray(SPECIES, target, z)).intoArray(target, z);
      signs[row] ^= overlap.reduceLanes(XOR);
    }
  }

  @Override
  public long multiplyRow(int slot, int bits, long mask, long[] target, int at, int xAt) {
    int shift = Integer.numberOfTrailingZeros(bits);
    long used = Tables.tablesUsed(bits, mask);
    int start = Tables.start(slot);
    long sign = 0;
    for (int word = 0; word < TILE_WORDS; word += 2 * WIDTH) {
      LongVector a = LongVector.zero(SPECIES);
      LongVector b = a;
      for (long left = used; left != 0; left &= left - 1) {
        int bit = Long.numberOfTrailingZeros(left);
        int combination = (int) (mask >>> bit) & ((1 << bits) - 1);
        int entry = start + ((bit >> shift << bits) + combination) * TILE_WORDS + word;
        a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
        b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      }
      LongVector overlap = a.and(fromArray(SPECIES, target, xAt + word));
      if (SECOND != 0) {
        overlap = overlap.lanewise(XOR, b.and(fromArray(SPECIES, target, xAt + word + SECOND)));
        b.lanewise(XOR, fromArray(SPECIES, target, at + word + SECOND))
            .intoArray(target, at + word + SECOND);
      }
      a.lanewise(XOR, fromArray(SPECIES, target, at + word)).intoArray(target, at + word);
      sign ^= overlap.reduceLanes(XOR);
    }
    return sign;
  }

  @Override
  public long gramLine(long[] pivotTiles, int tileAt, int k, long others) {
    long line = 0;
    for (int word = tileAt; word < tileAt + TILE_WORDS; word += 2 * WIDTH) {
      LongVector a = fromArray(SPECIES, pivotTiles, word + (PANEL + k) * TILE_WORDS);
      LongVector b = fromArray(SPECIES, pivotTiles, word + (PANEL + k) * TILE_WORDS + SECOND);
      for (long left = others; left != 0; left &= left - 1) {
        int x = word + Long.numberOfTrailingZeros(left) * TILE_WORDS;
        LongVector overlap = a.and(fromArray(SPECIES, pivotTiles, x));
        if (SECOND != 0) {
          overlap = overlap.lanewise(XOR, b.and(fromArray(SPECIES, pivotTiles, x + SECOND)));
        }
        line ^= left & -left & -(Long.bitCount(overlap.reduceLanes(XOR)) & 1);
      }
    }
    return line;
  }
}
