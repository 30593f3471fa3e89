package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;

/**
 * One panel's masks for a block of rows, in the forms that {@link Multiplier} reads fastest. In
 * their array a bit for each row follows them, which says whether it is <em>active</em>. The other
 * rows' masks are zero, or unwritten if their whole chunk is idle.
 */
final class Masks {
  static final int BYTES_PER_ROW = TableMath.MOST_PAIRS * Integer.BYTES;

  private static final long[] NONE = {};

  private final int[][] lookups = {{}, {}};
  private long[] source = NONE;
  private int at;
  private int rows;
  private int firstChunk;
  private int endChunk;
  private int activeChunks;
  private int activeRows;
  private long products;
  private boolean lookupsReady;

  static int length(int rows) {
    return rows + Layout.chunksFor(rows);
  }

  /** Where the bits of a chunk's active rows are, from the first mask. */
  static int activeAt(int rows, int chunk) {
    return rows + chunk;
  }

  /** A row's mask among those that begin at this place. */
  static long of(long[] source, int at, int rows, int row) {
    return source[at + activeAt(rows, row / CHUNK)] == 0 ? 0 : source[at + row];
  }

  /** Looks at some chunks of the masks that begin at this place. */
  Masks load(long[] source, int at, int rows, int firstChunk, int endChunk) {
    this.source = source;
    this.at = at;
    this.rows = rows;
    this.firstChunk = firstChunk;
    this.endChunk = endChunk;
    lookupsReady = false;
    activeChunks = 0;
    activeRows = 0;
    products = 0;
    for (int chunk = firstChunk; chunk < endChunk; chunk++) {
      long active = active(chunk);
      if (active != 0) {
        int middle = (Long.numberOfTrailingZeros(Long.rotateRight(active, 32)) + 32) % CHUNK;
        products += (long) Long.bitCount(active) * Long.bitCount(ofActive(chunk * CHUNK + middle));
        activeRows += Long.bitCount(active);
        activeChunks++;
      }
    }
    return this;
  }

  /** Lets go of the device's array, which may be freed while this thread lives on. */
  void unload() {
    source = NONE;
  }

  long active(int chunk) {
    return source[at + activeAt(rows, chunk)];
  }

  long ofActive(int row) {
    return source[at + row];
  }

  int chunks() {
    return endChunk - firstChunk;
  }

  int activeChunks() {
    return activeChunks;
  }

  int activeRows() {
    return activeRows;
  }

  /** About how many products of a pivot and a row there are, from one row in each chunk. */
  long products() {
    return products;
  }

  /** The tables that suit so many active rows. */
  TableMath tables() {
    return TableMath.forChunks(activeChunks);
  }

  /** A round's lookups in those tables, for each row of the active chunks. */
  int[] lookups(int slot, int round) {
    if (!lookupsReady) {
      for (int each = 0; each < tables().rounds(); each++) {
        writeLookups(tables(), slot, each);
      }
      lookupsReady = true;
    }
    return lookups[round];
  }

  private void writeLookups(TableMath tables, int slot, int round) {
    int perChunk = tables.pairs() * CHUNK;
    if (lookups[round].length < perChunk * chunks() + TableMath.SPARE_INTS) {
      lookups[round] = new int[perChunk * chunks() + TableMath.SPARE_INTS];
    }
    for (int chunk = firstChunk; chunk < endChunk; chunk++) {
      if (active(chunk) != 0) {
        int from = at + chunk * CHUNK;
        int to = Math.min(from + CHUNK, at + rows);
        tables.writeLookups(
            source, from, to, slot, round, lookups[round], (chunk - firstChunk) * perChunk);
      }
    }
  }
}
