package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;

import io.kernelflux.GroupFunction.Group;

/**
 * Where one panel stands among those that the JVM device has yet to apply.
 *
 * <p>A pass over a tableau that outgrows the cache is bound by memory. So only the <em>lead</em>
 * tile, in which the next pivots are sought, takes each panel at once. The others take {@code
 * depth} panels in one pass, and until then {@code masks} and {@code pivotTiles} keep a
 * <em>layer</em> for each. With a depth of 1, as on native devices, nothing is put off.
 *
 * @param depth 1, 2, 4 or 8, so that the panels of one pass have one lead tile
 */
record Backlog(Band band, int depth, int panel) {
  static final int MAX_DEPTH = TILE_WORDS;

  static Backlog of(Group group, Band band, int panel) {
    return new Backlog(band, group.array("masks", LONG).length / Masks.length(band.rows()), panel);
  }

  /** This panel's layer. Those below it hold the panels that wait with it. */
  int layer() {
    return panel % band.panelsAcross() % depth;
  }

  int leadTile() {
    return band.wordOf(panel) / TILE_WORDS;
  }

  /** Whether the other tiles catch up in this panel's iteration. */
  boolean isDue() {
    return layer() == depth - 1 || (panel + 1) % band.panelsAcross() == 0;
  }

  /**
   * Records whether this panel has pivots. It is the first news of a new pass if its layer is 0.
   */
  void note(int[] pivots) {
    int earlier = layer() == 0 ? 0 : pivots[Layout.FILLED_LAYERS];
    pivots[Layout.FILLED_LAYERS] = earlier | (pivots[Layout.PIVOT_COUNT] > 0 ? 1 << layer() : 0);
  }

  /** The first layer from this one on that has pivots, or one beyond any depth. */
  static int nextFilled(int[] pivots, int layer) {
    return layer + Integer.numberOfTrailingZeros(pivots[Layout.FILLED_LAYERS] >>> layer);
  }

  int masksAt(int layer) {
    return layer * Masks.length(band.rows());
  }

  Side pivots(long[] pivotTiles, int layer, int tile, int side) {
    return Side.of(
        pivotTiles,
        Layout.pivotRows(band.rows()),
        depth * band.tiles(),
        layer * band.tiles() + tile,
        side);
  }
}
