package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;

/**
 * One side of one tile on the JVM device: a <em>line</em> of eight words for each row, and a bit
 * for each that says whether the line is present. An absent line counts as zero whatever its words
 * hold, so most of a sparse tableau is never read or written.
 *
 * <p>A word of those bits covers a chunk of 64 rows, and threads never share a chunk of a side.
 */
@SuppressWarnings("ArrayRecordComponent")
record Side(long[] words, int rows, int at, int presenceAt) {
  static Side of(long[] words, int rows, int tiles, int tile, int side) {
    int presenceAt = Layout.tileRow(rows, tiles, 0, 0) + (2 * tile + side) * Layout.chunksFor(rows);
    return new Side(words, rows, Layout.tileRow(rows, tile, side, 0), presenceAt);
  }

  int lineAt(int row) {
    return at + row * TILE_WORDS;
  }

  long present(int chunk) {
    return words[presenceAt + chunk];
  }

  boolean has(int row) {
    return (present(row >> 6) >>> row & 1) != 0;
  }

  long word(int row, int word) {
    return has(row) ? words[lineAt(row) + word] : 0;
  }

  /** Says that these lines of a chunk have been written, and that the others are zero. */
  void setPresent(int chunk, long lines) {
    words[presenceAt + chunk] = lines;
  }

  /** Makes these lines of a chunk present, with no change in value. */
  void include(int chunk, long lines) {
    long absent = lines & ~present(chunk);
    if (absent != 0) {
      for (long left = absent; left != 0; left &= left - 1) {
        Lines.clear(words, lineAt(chunk * CHUNK + Long.numberOfTrailingZeros(left)));
      }
      words[presenceAt + chunk] |= absent;
    }
  }

  void includeAll(int chunk) {
    include(chunk, -1L >>> Math.max(0, (chunk + 1) * CHUNK - rows));
  }

  /** Makes a chunk's lines of zeros absent. */
  void dropZeros(int chunk) {
    long kept = 0;
    for (long left = present(chunk); left != 0; left &= left - 1) {
      int row = chunk * CHUNK + Long.numberOfTrailingZeros(left);
      kept |= Lines.isZero(words, lineAt(row)) ? 0 : left & -left;
    }
    setPresent(chunk, kept);
  }
}
