package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;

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

  /** Called for each tile in each iteration, before its panel is applied. */
  static void update(Backlog backlog, int tile, long[] tiles, long[] occupied) {
    Band band = backlog.band();
    int from = 0;
    int to = band.rows();
    int firstPanelAfter = Math.min((tile + 1) * TILE_WORDS, band.words());
    if (!band.sweep().isPaired() && backlog.panel() == firstPanelAfter) {
      while (from < to && Layout.isZeroRow(tiles, band.tileRow(tile, X, from))) {
        from++;
      }
      while (from < to && Layout.isZeroRow(tiles, band.tileRow(tile, X, to - 1))) {
        to--;
      }
    } else if (backlog.panel() != 0) {
      return;
    }
    occupied[position(backlog, tile)] = Layout.join(from, to);
  }

  private static int position(Backlog backlog, int tile) {
    return backlog.occupiedAt(backlog.depth(), 0, X) + tile;
  }
}
