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

  long pivotTiles() {
    return Layout.tilesLength(Layout.PANEL, depth * tileCount());
  }

  long masks() {
    return (long) depth * Masks.length(rows);
  }

  /** All of the scratch, with what is kept for each row and the tables of a qubit order. */
  long bytes() {
    long longs = tiles() + pivotTiles() + masks() + rows + 2L * words;
    long ints = 2L * rows + Exponents.length(rows) + 2L * Long.SIZE * words;
    return longs * Long.BYTES + ints * Integer.BYTES + FIXED_BYTES;
  }
}
