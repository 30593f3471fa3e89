package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.Function;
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
  private static final int ROWS = 37;
  private static final int Z_SIDE = ROWS * TILE_WORDS;

  private final SplittableRandom random = new SplittableRandom(1);
  private final long[] pivots = random.longs(2 * PANEL * TILE_WORDS).toArray();
  private final long[] tile = random.longs(2 * Z_SIDE).toArray();
  private final long[] masks =
      LongStream.concat(LongStream.of(0, -1, 1, Long.MIN_VALUE), random.longs(ROWS - 4)).toArray();
  private final int slot = Tables.take(1);

  @AfterEach
  void giveBackTheTables() {
    Tables.giveBack(slot);
  }

  @Test
  void vectorsAreChosenWhereTheirModuleIsPresent() {
    boolean vectors = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    assertThat(TileMath.fastest().getClass().getSimpleName())
        .isEqualTo(vectors ? "VectorTileMath" : "PlainTileMath");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, TileMath.NO_SIGNS})
  void largeTables(int xAt) {
    assertAgree(
        math -> {
          buildTables(math, 8);
          long[] target = tile.clone();
          long[] signs = new long[ROWS];
          int[] lookups = new Masks().load(masks, 0, ROWS).lookups(slot);
          math.multiplyRows(lookups, 1, ROWS - 1, target, Z_SIDE, xAt, signs);
          return withParities(target, signs);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void smallTables(int bits) {
    assertAgree(
        math -> {
          buildTables(math, bits);
          long[] target = tile.clone();
          long[] signs = new long[ROWS];
          for (int row = 0; row < ROWS; row++) {
            int x = row * TILE_WORDS;
            signs[row] = math.multiplyRow(slot, bits, masks[row], target, Z_SIDE + x, x);
          }
          return withParities(target, signs);
        });
  }

  @Test
  void gramLines() {
    assertAgree(
        math ->
            IntStream.range(0, PANEL)
                .mapToLong(k -> math.gramLine(pivots, 0, k, masks[k % ROWS]))
                .toArray());
  }

  private void buildTables(TileMath math, int bits) {
    for (int table = 0; table < PANEL / bits; table++) {
      int tableAt = Tables.start(slot) + table * (TILE_WORDS << bits);
      math.buildTable(pivots, table * bits * TILE_WORDS, bits, tableAt);
    }
  }

  /** Only a sign word's parity is defined. */
  private static long[] withParities(long[] words, long[] signs) {
    return LongStream.concat(
            LongStream.of(words), LongStream.of(signs).map(sign -> Long.bitCount(sign) & 1))
        .toArray();
  }

  private static void assertAgree(Function<TileMath, long[]> computation) {
    assertThat(computation.apply(TileMath.fastest()))
        .isEqualTo(computation.apply(new PlainTileMath()));
  }
}
