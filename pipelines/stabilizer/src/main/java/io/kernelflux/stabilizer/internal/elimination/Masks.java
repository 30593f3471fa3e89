package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;

/**
 * One panel's masks for a block of rows, in the forms that {@link Multiplier} reads fastest. In
 * their array a bit for each row follows them, which says whether it is <em>active</em>. The other
 * rows' masks are zero, or unwritten if their whole chunk is idle.
 */
final class Masks {
  /** How many ints hold a row's eight lookups. */
  static final int PAIRS = 4;

  static final int BYTES_PER_ROW = PAIRS * Integer.BYTES;

  /** Up to here, filling tables of 256 entries costs more than a second round of lookups. */
  private static final int MOST_CHUNKS_BY_NIBBLES = 8;

  private static final long LOW_NIBBLES = 0x0f0f0f0f0f0f0f0fL;
  private static final long SECOND_SIXTEEN = 0x1010101010101010L;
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

  /**
   * How many times a row looks in each table. In one round a byte of its mask picks the entry. In
   * two, the low nibble picks one of the first sixteen, and the high nibble one of the next.
   */
  int rounds() {
    return activeChunks > MOST_CHUNKS_BY_NIBBLES ? 1 : 2;
  }

  /**
   * Four {@linkplain Tables#lookupPair pairs} for each row of the active chunks: those of tables 0
   * and 2, 1 and 3, 4 and 6, and 5 and 7. Working them out once for all tiles spares the inner loop
   * a third of its instructions.
   */
  int[] lookups(int slot, int round) {
    if (!lookupsReady) {
      if (rounds() == 1) {
        writeLookups(slot, 0, -1L, 0);
      } else {
        writeLookups(slot, 0, LOW_NIBBLES, 0);
        writeLookups(slot, 1, LOW_NIBBLES, SECOND_SIXTEEN);
      }
      lookupsReady = true;
    }
    return lookups[round];
  }

  private void writeLookups(int slot, int round, long kept, long added) {
    if (lookups[round].length < PAIRS * CHUNK * chunks()) {
      lookups[round] = new int[PAIRS * CHUNK * chunks()];
    }
    int[] pairs = lookups[round];
    for (int chunk = firstChunk; chunk < endChunk; chunk++) {
      int from = at + chunk * CHUNK;
      int to = (chunk - firstChunk) * CHUNK * PAIRS;
      int count = active(chunk) == 0 ? 0 : Math.min(CHUNK, rows - chunk * CHUNK);
      for (int row = 0; row < count; row++) {
        long entries = (source[from + row] >>> (4 * round) & kept) | added;
        pairs[to + PAIRS * row] = Tables.lookupPair(slot, (int) entries);
        pairs[to + PAIRS * row + 1] = Tables.lookupPair(slot, (int) (entries >>> 8));
        pairs[to + PAIRS * row + 2] = Tables.lookupPair(slot, (int) (entries >>> 32));
        pairs[to + PAIRS * row + 3] = Tables.lookupPair(slot, (int) (entries >>> 40));
      }
    }
  }
}
