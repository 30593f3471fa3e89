package io.kernelflux.stabilizer.internal.elimination;

/** The lengths of the buffers in {@link Layout} that depend on the tableau's width. */
record Lengths(int rows, int tileCount, int depth) {
  /** Covers the buffers of fixed length, and the loop's own. */
  private static final long FIXED_BYTES = 4096;

  long tiles() {
    return Layout.tilesLength(rows, tileCount);
  }

  long pivotTiles() {
    return Layout.tilesLength(Layout.PANEL, depth * tileCount);
  }

  long occupied() {
    return (2L * depth + 1) * tileCount;
  }

  long masks() {
    return (long) depth * rows;
  }

  /** All of the scratch, with the spare words and places, the order and the exponents. */
  long bytes() {
    long longs = tiles() + pivotTiles() + occupied() + masks() + rows;
    long ints = 2L * rows + Exponents.length(rows);
    return longs * Long.BYTES + ints * Integer.BYTES + FIXED_BYTES;
  }
}
