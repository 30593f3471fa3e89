package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Tables.FIRST;
import static io.kernelflux.stabilizer.internal.elimination.Tables.LOOKUP_UNIT;
import static io.kernelflux.stabilizer.internal.elimination.Tables.STRIDE;
import static io.kernelflux.stabilizer.internal.elimination.Tables.WORDS;
import static jdk.incubator.vector.IntVector.SPECIES_256;
import static jdk.incubator.vector.LongVector.SPECIES_512;
import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/**
 * Five tables for each half of a mask, where one vector holds a line. They take 56 KiB against 128
 * for {@link EightTables}, so that most lookups stay in the first-level cache. Twelve would fit it
 * whole, but lose when another thread shares the core.
 */
record VectorTenTables(TileMath math) implements TableMath {
  private static final int PAIRS = 5;

  /** Where the pieces of a half begin, and what covers each. Three lanes of a vector are spare. */
  private static final int[] SHIFTS = {0, 6, 12, 18, 25, 0, 0, 0};

  private static final int[] COVERS = {63, 63, 63, 127, 127, 0, 0, 0};

  /** A piece's two tables share the room of one of eight, and the high half's begins here. */
  private static final int HIGH = 128;

  private static final int STEP_SHIFT = Integer.numberOfTrailingZeros(TILE_WORDS / LOOKUP_UNIT);

  static boolean suitsProcessor() {
    return LongVector.SPECIES_PREFERRED.length() >= TILE_WORDS;
  }

  @Override
  public int entries() {
    return 6 * 64 + 4 * 128;
  }

  @Override
  public int rounds() {
    return 1;
  }

  @Override
  public int pairs() {
    return PAIRS;
  }

  @Override
  public void buildTables(long[] pivots, int at, int slot) {
    for (int piece = 0; piece < PAIRS; piece++) {
      int first = at + SHIFTS[piece] * TILE_WORDS;
      int bits = Integer.bitCount(COVERS[piece]);
      int table = Tables.start(slot) + piece * STRIDE;
      math.buildTable(pivots, first, bits, table);
      math.buildTable(pivots, first + Integer.SIZE * TILE_WORDS, bits, table + HIGH * TILE_WORDS);
    }
  }

  @Override
  public void writeLookups(
      long[] masks, int from, int to, int slot, int round, int[] lookups, int at) {
    IntVector shifts = IntVector.fromArray(SPECIES_256, SHIFTS, 0);
    IntVector covers = IntVector.fromArray(SPECIES_256, COVERS, 0);
    IntVector firstEntries = IntVector.broadcast(SPECIES_256, Tables.lookupPair(slot, HIGH << 16));
    for (int row = 0; row < to - from; row++) {
      long mask = masks[from + row];
      IntVector low = IntVector.broadcast(SPECIES_256, (int) mask);
      IntVector high = IntVector.broadcast(SPECIES_256, (int) (mask >>> Integer.SIZE));
      low = low.lanewise(LSHR, shifts).and(covers).lanewise(LSHL, STEP_SHIFT);
      high = high.lanewise(LSHR, shifts).and(covers).lanewise(LSHL, STEP_SHIFT + 16);
      low.add(high).add(firstEntries).intoArray(lookups, at + PAIRS * row);
    }
  }

  /** The lookups are written out, which is 6% faster than a loop. */
  @Override
  public void multiplyRows(
      int[] lookups, int from, int to, long[] target, int at, int xAt, long[] signs) {
    for (int row = from; row < to; row++) {
      int pair = lookups[PAIRS * row];
      int entry = FIRST + (pair & 0xffff) * LOOKUP_UNIT;
      LongVector sum = fromArray(SPECIES_512, WORDS, entry);
      entry = FIRST + (pair >>> 16) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      pair = lookups[PAIRS * row + 1];
      entry = FIRST + STRIDE + (pair & 0xffff) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      entry = FIRST + STRIDE + (pair >>> 16) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      pair = lookups[PAIRS * row + 2];
      entry = FIRST + 2 * STRIDE + (pair & 0xffff) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      entry = FIRST + 2 * STRIDE + (pair >>> 16) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      pair = lookups[PAIRS * row + 3];
      entry = FIRST + 3 * STRIDE + (pair & 0xffff) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      entry = FIRST + 3 * STRIDE + (pair >>> 16) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      pair = lookups[PAIRS * row + 4];
      entry = FIRST + 4 * STRIDE + (pair & 0xffff) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      entry = FIRST + 4 * STRIDE + (pair >>> 16) * LOOKUP_UNIT;
      sum = sum.lanewise(XOR, fromArray(SPECIES_512, WORDS, entry));
      if (xAt != TileMath.NO_SIGNS) {
        LongVector x = fromArray(SPECIES_512, target, xAt + row * TILE_WORDS);
        signs[row] ^= sum.and(x).reduceLanes(XOR);
      }
      int line = at + row * TILE_WORDS;
      sum.lanewise(XOR, fromArray(SPECIES_512, target, line)).intoArray(target, line);
    }
  }
}
