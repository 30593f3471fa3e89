package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The inner loops that this JVM has chosen agree with the plain ones, bit for bit. */
@Tag("tile-math")
class TileMathTest {
  private static final boolean VECTORS =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  private static final int ROWS = 37;
  private static final int Z_SIDE = ROWS * TILE_WORDS;

  private final SplittableRandom random = new SplittableRandom(1);
  private final long[] pivots = random.longs(4 * PANEL * TILE_WORDS).toArray();
  private final long[] tile = random.longs(2 * Z_SIDE).toArray();
  private final long[] masks =
      LongStream.concat(LongStream.of(0, -1, 1, Long.MIN_VALUE), random.longs(ROWS - 4)).toArray();
  private final int slot = Tables.take(Tables.SLOTS - 1);

  @AfterEach
  void giveBackTheTables() {
    Tables.giveBack(slot);
  }

  @Test
  void vectorsAreChosenWhereTheirModuleIsPresent() {
    assertThat(TileMath.fastest().getClass().getSimpleName())
        .isEqualTo(VECTORS ? "VectorTileMath" : "PlainTileMath");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, TileMath.NO_SIGNS})
  void rowsByTablesAreRowsByPivots(int xAt) {
    long[] expected = oneByOne(new PlainTileMath(), xAt);

    for (TileMath math : List.of(TileMath.fastest(), new PlainTileMath())) {
      assertThat(byTables(new EightTables(math, 1), xAt)).isEqualTo(expected);
      assertThat(byTables(new EightTables(math, 2), xAt)).isEqualTo(expected);
    }
    if (VECTORS) {
      // Java emulates these vectors on a processor that lacks them.
      assertThat(byTables(new VectorTenTables(TileMath.fastest()), xAt)).isEqualTo(expected);
    }
    assertThat(oneByOne(TileMath.fastest(), xAt)).isEqualTo(expected);
  }

  @Test
  void gramLines() {
    assertThat(gramLines(TileMath.fastest())).isEqualTo(gramLines(new PlainTileMath()));
  }

  private long[] oneByOne(TileMath math, int xAt) {
    long[] target = tile.clone();
    long[] signs = new long[ROWS];
    for (int row = 0; row < ROWS; row++) {
      int line = row * TILE_WORDS;
      int x = xAt == TileMath.NO_SIGNS ? xAt : xAt + line;
      signs[row] = math.multiplyRow(pivots, 0, masks[row], target, Z_SIDE + line, x);
    }
    return withParities(target, signs);
  }

  private long[] byTables(TableMath tables, int xAt) {
    long[] target = tile.clone();
    long[] signs = new long[ROWS];
    int[] lookups = new int[tables.pairs() * ROWS + TableMath.SPARE_INTS];
    tables.buildTables(pivots, 0, slot);
    for (int round = 0; round < tables.rounds(); round++) {
      tables.writeLookups(masks, 0, ROWS, slot, round, lookups, 0);
      tables.multiplyRows(lookups, 0, ROWS, target, Z_SIDE, xAt, signs);
    }
    return withParities(target, signs);
  }

  private long[] gramLines(TileMath math) {
    int[] tilesAt = {0, 2 * PANEL * TILE_WORDS};
    return IntStream.range(0, PANEL)
        .mapToLong(k -> math.gramLine(pivots, tilesAt, PANEL + k, masks[k % ROWS]))
        .toArray();
  }

  /** Only a sign word's parity is defined. */
  private static long[] withParities(long[] words, long[] signs) {
    return LongStream.concat(
            LongStream.of(words), LongStream.of(signs).map(sign -> Long.bitCount(sign) & 1))
        .toArray();
  }
}
