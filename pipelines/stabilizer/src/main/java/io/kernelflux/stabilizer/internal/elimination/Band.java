package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.GroupFunction.Group;

/** The tableau's shape, and the rows from {@code from} up to {@code to} that are one group's. */
record Band(int rows, int words, Sweep sweep, int from, int to) {
  static Band of(Group group) {
    int rows = group.scalar("rows").intValue();
    return new Band(
        rows,
        group.scalar("words").intValue(),
        Sweep.of(group.scalar("sweep").intValue()),
        (int) ((long) rows * group.index() / group.count()),
        (int) ((long) rows * (group.index() + 1) / group.count()));
  }

  int tiles() {
    return Layout.tilesFor(words);
  }

  /** How many panels it takes to cross the tableau once. */
  int panelsAcross() {
    return sweep.isPaired() ? 2 * words : words;
  }

  /** The word of a side that holds this panel. */
  int wordOf(int panel) {
    return sweep.isPaired() ? panel / 2 : panel % words;
  }

  int tileRow(int tile, int side, int row) {
    return Layout.tileRow(rows, tile, side, row);
  }

  static boolean withPhases(Group group) {
    return group.scalar("withPhases").intValue() != 0;
  }
}
