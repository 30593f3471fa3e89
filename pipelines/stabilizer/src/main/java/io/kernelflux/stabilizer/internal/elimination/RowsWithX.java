package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;

import java.util.Arrays;

/**
 * The rows of a tile outside which its x side is zero, and so adds no sign. Once the X pass has
 * left a tile, that side never changes again, and mostly has bits only in the tile's own pivot
 * rows.
 */
record RowsWithX(int from, int to) {
  static RowsWithX of(Backlog backlog, int tile, long[] occupied) {
    long range = occupied[position(backlog, tile)];
    return new RowsWithX((int) range, (int) (range >>> Integer.SIZE));
  }

  /** Called once in each iteration, before its panel is applied. */
  static void update(Backlog backlog, long[] tiles, long[] occupied) {
    Band band = backlog.band();
    int panel = backlog.panel();
    if (panel == 0) {
      Arrays.fill(occupied, position(backlog, 0), occupied.length, Layout.join(0, band.rows()));
    } else if (!band.sweep().isPaired()
        && (panel == band.words() || (panel < band.words() && panel % TILE_WORDS == 0))) {
      int tile = (panel - 1) / TILE_WORDS;
      int from = 0;
      int to = band.rows();
      while (from < to && Layout.isZeroRow(tiles, band.tileRow(tile, X, from))) {
        from++;
      }
      while (from < to && Layout.isZeroRow(tiles, band.tileRow(tile, X, to - 1))) {
        to--;
      }
      occupied[position(backlog, tile)] = Layout.join(from, to);
    }
  }

  private static int position(Backlog backlog, int tile) {
    return backlog.occupiedAt(backlog.depth(), 0, X) + tile;
  }
}
