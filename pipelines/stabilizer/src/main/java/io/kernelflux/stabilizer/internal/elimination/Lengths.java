package io.kernelflux.stabilizer.internal.elimination;

/** The lengths of the buffers in {@link Layout} that depend on the tableau's width. */
record Lengths(int rows, int words, int depth) {
  /** Covers the buffers of fixed length, and the loop's own. */
  private static final long FIXED_BYTES = 4096;

  int tileCount() {
    return Layout.tilesFor(words);
  }

  long tiles() {
    return Layout.tilesLength(rows, tileCount());
  }

  /**
   * The JVM's tables are made of a whole panel of lines, also where there are fewer pivots. No mask
   * selects the lines beyond them, but they must lie in the array.
   */
  long pivotTiles() {
    return Layout.tilesLength(Layout.pivotRows(rows), depth * tileCount())
        + Layout.PANEL * Layout.TILE_WORDS;
  }

  /** The runs of the Gottesman form's order: one for each pivot, and those around them. */
  long gottesmanRuns() {
    return 2 * (2 * Math.min(rows, (long) Long.SIZE * words) + 3);
  }

  long masks() {
    return (long) depth * Masks.length(rows);
  }

  /** All of the scratch, with what is kept for each row and the Gottesman form's order. */
  long bytes() {
    long longs = tiles() + pivotTiles() + masks() + rows + 2L * words;
    long ints = 2L * rows + Exponents.length(rows) + gottesmanRuns();
    return longs * Long.BYTES + ints * Integer.BYTES + FIXED_BYTES;
  }
}
