package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.EightTables.PAIRS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Tables.FIRST;
import static io.kernelflux.stabilizer.internal.elimination.Tables.LOOKUP_UNIT;
import static io.kernelflux.stabilizer.internal.elimination.Tables.STRIDE;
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

  static boolean hasVectorUnit() {
    return WIDTH >= 2 && TILE_WORDS % WIDTH == 0;
  }

  /** Makes four entries at a time, in Gray code order, so that each four take one more pivot. */
  @Override
  public void buildTable(long[] pivots, int at, int bits, int tableAt) {
    for (int word = 0; word < TILE_WORDS; word += 2 * WIDTH) {
      buildTablePart(pivots, at + word, bits, tableAt + word);
    }
  }

  private static void buildTablePart(long[] pivots, int at, int bits, int tableAt) {
    LongVector firstA = fromArray(SPECIES, pivots, at);
    LongVector firstB = fromArray(SPECIES, pivots, at + SECOND);
    LongVector secondA = fromArray(SPECIES, pivots, at + TILE_WORDS);
    LongVector secondB = fromArray(SPECIES, pivots, at + TILE_WORDS + SECOND);
    LongVector a = LongVector.zero(SPECIES);
    LongVector b = a;
    for (int step = 0; step < 1 << (bits - 2); step++) {
      int entry = tableAt + (step ^ (step >> 1)) * 4 * TILE_WORDS;
      a.intoArray(WORDS, entry);
      b.intoArray(WORDS, entry + SECOND);
      a.lanewise(XOR, firstA).intoArray(WORDS, entry + TILE_WORDS);
      b.lanewise(XOR, firstB).intoArray(WORDS, entry + TILE_WORDS + SECOND);
      a.lanewise(XOR, secondA).intoArray(WORDS, entry + 2 * TILE_WORDS);
      b.lanewise(XOR, secondB).intoArray(WORDS, entry + 2 * TILE_WORDS + SECOND);
      a.lanewise(XOR, firstA).lanewise(XOR, secondA).intoArray(WORDS, entry + 3 * TILE_WORDS);
      b.lanewise(XOR, firstB)
          .lanewise(XOR, secondB)
          .intoArray(WORDS, entry + 3 * TILE_WORDS + SECOND);
      int next = at + Math.min(Integer.numberOfTrailingZeros(step + 1) + 2, bits - 1) * TILE_WORDS;
      a = a.lanewise(XOR, fromArray(SPECIES, pivots, next));
      b = b.lanewise(XOR, fromArray(SPECIES, pivots, next + SECOND));
    }
  }

  @Override
  public void multiplyRows(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    if (WIDTH == 2) {
      multiplyByQuarters(lookups, from, to, target, at, xAt, signs);
    } else {
      multiplyByHalves(lookups, from, to, target, at, xAt, signs);
    }
  }

  /** Most of an elimination's time. The lookups are written out, which is 5% faster than a loop. */
  private static void multiplyByHalves(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    for (int row = from; row < to; row++) {
      int even = lookups[PAIRS * row];
      int odd = lookups[PAIRS * row + 1];
      int lateEven = lookups[PAIRS * row + 2];
      int lateOdd = lookups[PAIRS * row + 3];
      int entry = FIRST + (even & 0xffff) * LOOKUP_UNIT;
      LongVector a = fromArray(SPECIES, WORDS, entry);
      LongVector b = fromArray(SPECIES, WORDS, entry + SECOND);
      entry = FIRST + STRIDE + (odd & 0xffff) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      entry = FIRST + 2 * STRIDE + (even >>> 16) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      entry = FIRST + 3 * STRIDE + (odd >>> 16) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      entry = FIRST + 4 * STRIDE + (lateEven & 0xffff) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      entry = FIRST + 5 * STRIDE + (lateOdd & 0xffff) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      entry = FIRST + 6 * STRIDE + (lateEven >>> 16) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      entry = FIRST + 7 * STRIDE + (lateOdd >>> 16) * LOOKUP_UNIT;
      a = a.lanewise(XOR, fromArray(SPECIES, WORDS, entry));
      b = b.lanewise(XOR, fromArray(SPECIES, WORDS, entry + SECOND));
      if (xAt != NO_SIGNS) {
        int x = xAt + row * TILE_WORDS;
        LongVector overlap = a.and(fromArray(SPECIES, target, x));
        if (SECOND != 0) {
          overlap = overlap.lanewise(XOR, b.and(fromArray(SPECIES, target, x + SECOND)));
        }
        signs[row] ^= overlap.reduceLanes(XOR);
      }
      int line = at + row * TILE_WORDS;
      a = a.lanewise(XOR, fromArray(SPECIES, target, line));
      b = b.lanewise(XOR, fromArray(SPECIES, target, line + SECOND));
      a.intoArray(target, line);
      b.intoArray(target, line + SECOND);
    }
  }

  /** Takes a whole line at once too, or each entry would be fetched into the cache twice. */
  private static void multiplyByQuarters(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    for (int row = from; row < to; row++) {
      LongVector a = LongVector.zero(SPECIES);
      LongVector b = a;
      LongVector c = a;
      LongVector d = a;
      for (int pair = 0; pair < PAIRS; pair++) {
        int both = lookups[PAIRS * row + pair];
        int table = FIRST + (pair + (pair & 2)) * STRIDE;
        int low = table + (both & 0xffff) * LOOKUP_UNIT;
        int high = table + 2 * STRIDE + (both >>> 16) * LOOKUP_UNIT;
        a = a.lanewise(XOR, fromArray(SPECIES, WORDS, low));
        b = b.lanewise(XOR, fromArray(SPECIES, WORDS, low + 2));
        c = c.lanewise(XOR, fromArray(SPECIES, WORDS, low + 4));
        d = d.lanewise(XOR, fromArray(SPECIES, WORDS, low + 6));
        a = a.lanewise(XOR, fromArray(SPECIES, WORDS, high));
        b = b.lanewise(XOR, fromArray(SPECIES, WORDS, high + 2));
        c = c.lanewise(XOR, fromArray(SPECIES, WORDS, high + 4));
        d = d.lanewise(XOR, fromArray(SPECIES, WORDS, high + 6));
      }
      if (xAt != NO_SIGNS) {
        int x = xAt + row * TILE_WORDS;
        signs[row] ^=
            a.and(fromArray(SPECIES, target, x))
                .lanewise(XOR, b.and(fromArray(SPECIES, target, x + 2)))
                .lanewise(XOR, c.and(fromArray(SPECIES, target, x + 4)))
                .lanewise(XOR, d.and(fromArray(SPECIES, target, x + 6)))
                .reduceLanes(XOR);
      }
      int line = at + row * TILE_WORDS;
      a.lanewise(XOR, fromArray(SPECIES, target, line)).intoArray(target, line);
      b.lanewise(XOR, fromArray(SPECIES, target, line + 2)).intoArray(target, line + 2);
      c.lanewise(XOR, fromArray(SPECIES, target, line + 4)).intoArray(target, line + 4);
      d.lanewise(XOR, fromArray(SPECIES, target, line + 6)).intoArray(target, line + 6);
    }
  }

  @Override
  public long multiplyRow(long[] pivots, int pivotsAt, long mask, long[] target, int at, int xAt) {
    long sign = 0;
    for (int word = 0; word < TILE_WORDS; word += 2 * WIDTH) {
      LongVector a = LongVector.zero(SPECIES);
      LongVector b = a;
      for (long left = mask; left != 0; left &= left - 1) {
        int pivot = pivotsAt + Long.numberOfTrailingZeros(left) * TILE_WORDS + word;
        a = a.lanewise(XOR, fromArray(SPECIES, pivots, pivot));
        b = b.lanewise(XOR, fromArray(SPECIES, pivots, pivot + SECOND));
      }
      if (xAt != NO_SIGNS) {
        LongVector overlap = a.and(fromArray(SPECIES, target, xAt + word));
        if (SECOND != 0) {
          overlap = overlap.lanewise(XOR, b.and(fromArray(SPECIES, target, xAt + word + SECOND)));
        }
        sign ^= overlap.reduceLanes(XOR);
      }
      a = a.lanewise(XOR, fromArray(SPECIES, target, at + word));
      b = b.lanewise(XOR, fromArray(SPECIES, target, at + word + SECOND));
      a.intoArray(target, at + word);
      b.intoArray(target, at + word + SECOND);
    }
    return sign;
  }

  /**
   * Takes four pivots at a time, and sums over the tiles first, since finding a vector's parity
   * costs more than reading a line. Where fewer are left, a line is read for no bit.
   */
  @Override
  public long gramLine(long[] pivotTiles, int[] tilesAt, int zLine, long others) {
    long line = 0;
    for (long first = others; first != 0; ) {
      long second = first & first - 1;
      long third = second & second - 1;
      long fourth = third & third - 1;
      int xA = Long.numberOfTrailingZeros(first) * TILE_WORDS;
      int xB = Long.numberOfTrailingZeros(second) * TILE_WORDS;
      int xC = Long.numberOfTrailingZeros(third) * TILE_WORDS;
      int xD = Long.numberOfTrailingZeros(fourth) * TILE_WORDS;
      LongVector a = LongVector.zero(SPECIES);
      LongVector b = a;
      LongVector c = a;
      LongVector d = a;
      for (int word = 0; word < tilesAt.length * TILE_WORDS; word += WIDTH) {
        int at = tilesAt[word >> 3] + (word & 7);
        LongVector z = fromArray(SPECIES, pivotTiles, at + zLine * TILE_WORDS);
        a = a.lanewise(XOR, z.and(fromArray(SPECIES, pivotTiles, at + xA)));
        b = b.lanewise(XOR, z.and(fromArray(SPECIES, pivotTiles, at + xB)));
        c = c.lanewise(XOR, z.and(fromArray(SPECIES, pivotTiles, at + xC)));
        d = d.lanewise(XOR, z.and(fromArray(SPECIES, pivotTiles, at + xD)));
      }
      line |= first & -first & -(Long.bitCount(a.reduceLanes(XOR)) & 1);
      line |= second & -second & -(Long.bitCount(b.reduceLanes(XOR)) & 1);
      line |= third & -third & -(Long.bitCount(c.reduceLanes(XOR)) & 1);
      line |= fourth & -fourth & -(Long.bitCount(d.reduceLanes(XOR)) & 1);
      first = fourth & fourth - 1;
    }
    return line;
  }
}
