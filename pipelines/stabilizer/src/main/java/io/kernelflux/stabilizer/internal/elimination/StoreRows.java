package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;

/** The twin of {@code store-rows.kernel}: a group takes a band of positions. */
final class StoreRows {
  private StoreRows() {}

  static void run(Group group) {
    Band band = Band.of(group);
    boolean withPhases = Band.withPhases(group);
    long[] packed = group.array("packed", LONG);
    long[] tiles = group.array("tiles", LONG);
    int[] phases = group.array("phases", INT);
    int[] exponents = group.array("exponents", INT);
    int[] order = group.array("order", INT);
    ColumnShuffle shuffle = LoadTiles.shuffleOf(group);
    for (int first = band.from(); first < band.to(); first += LoadTiles.ROWS_AT_ONCE) {
      int end = Math.min(first + LoadTiles.ROWS_AT_ONCE, band.to());
      for (int tile = 0; tile < band.tiles(); tile++) {
        gather(band, tiles, order, packed, tile, X, first, end);
        gather(band, tiles, order, packed, tile, Z, first, end);
      }
      if (shuffle != null) {
        shuffle.apply(packed, first, end - first);
      }
      for (int place = first; withPhases && place < end; place++) {
        int exponent = Exponents.of(exponents, band.rows(), order[place]);
        phases[place] = (exponent - LoadTiles.countY(packed, band.words(), place)) & 3;
      }
    }
  }

  private static void gather(
      Band band, long[] tiles, int[] order, long[] packed, int tile, int side, int first, int end) {
    int used = Math.min(TILE_WORDS, band.words() - tile * TILE_WORDS);
    for (int place = first; place < end; place++) {
      int to = (2 * place + side) * band.words() + tile * TILE_WORDS;
      Layout.copyUsed(tiles, band.tileRow(tile, side, order[place]), packed, to, used);
    }
  }
}
