package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;

import io.kernelflux.GroupFunction.Group;

/** The tableau in its tiles, and the chunks of rows that are one group's. */
@SuppressWarnings("ArrayRecordComponent")
record Band(long[] tileWords, int rows, int words, Sweep sweep, int firstChunk, int endChunk) {
  static Band of(Group group) {
    int rows = group.scalar("rows").intValue();
    long chunks = Layout.chunksFor(rows);
    return new Band(
        group.array("tiles", LONG),
        rows,
        group.scalar("words").intValue(),
        Sweep.of(group.scalar("sweep").intValue()),
        (int) (chunks * group.index() / group.count()),
        (int) (chunks * (group.index() + 1) / group.count()));
  }

  int tiles() {
    return Layout.tilesFor(words);
  }

  Side side(int tile, int side) {
    return Side.of(tileWords, rows, tiles(), tile, side);
  }

  /** The row after a chunk's last. */
  int endOf(int chunk) {
    return Math.min((chunk + 1) * CHUNK, rows);
  }

  /** How many panels it takes to cross the tableau once. */
  int panelsAcross() {
    return sweep.isPaired() ? 2 * words : words;
  }

  /** The word of a side that holds this panel. */
  int wordOf(int panel) {
    return sweep.isPaired() ? panel / 2 : panel % words;
  }

  static boolean withPhases(Group group) {
    return group.scalar("withPhases").intValue() != 0;
  }
}
