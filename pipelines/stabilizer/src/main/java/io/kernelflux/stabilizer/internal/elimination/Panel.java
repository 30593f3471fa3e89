package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

/** The 64 columns of one iteration: the twin of {@code panelWord} in {@code layout.kernel}. */
final class Panel {
  private static final long HALF = 0xffffffffL;

  private final long[] tiles;
  private final boolean paired;
  private final int at;
  private final int zAt;
  private final int shift;

  Panel(Band band, long[] tiles, int number) {
    this.tiles = tiles;
    paired = band.sweep().isPaired();
    int word = band.wordOf(number);
    int side = paired ? X : number / band.words();
    at = band.tileRow(word / TILE_WORDS, side, 0) + word % TILE_WORDS;
    zAt = band.tileRow(word / TILE_WORDS, Z, 0) + word % TILE_WORDS;
    shift = number % 2 * Integer.SIZE;
  }

  long wordOf(int row) {
    long word = tiles[at + row * TILE_WORDS];
    if (!paired) {
      return word;
    }
    return (word >>> shift & HALF) | tiles[zAt + row * TILE_WORDS] >>> shift << Integer.SIZE;
  }
}
