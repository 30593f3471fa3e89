package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.Job;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.internal.PackedRows;

/**
 * The buffers that {@code layout.kernel} describes, which one pass after another may use. Each pass
 * writes them before it reads them.
 */
final class Scratch {
  /** The columns of one iteration, and so its most pivots. */
  static final int PANEL = Long.SIZE;

  /** The words that a row has in one side of one tile. */
  static final int LINE = 8;

  /** Covers the buffers of fixed length, and the loop's own. */
  private static final long FIXED_BYTES = 4096;

  final int rows;
  final int words;
  final DeviceBuffer<int[]> ranks;
  final DeviceBuffer<long[]> found;
  final DeviceBuffer<long[]> tiles;
  final DeviceBuffer<int[]> exponents;
  final DeviceBuffer<int[]> order;
  final DeviceBuffer<int[]> pivots;
  final DeviceBuffer<long[]> pivotBits;
  final DeviceBuffer<long[]> pivotTiles;
  final DeviceBuffer<long[]> masks;
  final DeviceBuffer<long[]> spareWords;
  final DeviceBuffer<int[]> sparePlaces;

  Scratch(Job job, int rows, int words, int depth) {
    long tilesLength = tilesLength(rows, tilesFor(words));
    // Kernels index the tiles with an int.
    if (tilesLength > Heap.MAX_ARRAY_LENGTH) {
      throw new DeviceMemoryException(
          "Its working copy needs %d MiB, but the limit on any device is 16 GiB."
              .formatted((tilesLength * Long.BYTES) >> 20));
    }
    this.rows = rows;
    this.words = words;
    ranks = job.scratchUninitialized(INT, 2);
    found = job.scratchUninitialized(LONG, 2L * words);
    tiles = job.scratchUninitialized(LONG, tilesLength);
    exponents = job.scratchUninitialized(INT, rows + 2 * bitWords(rows));
    order = job.scratchUninitialized(INT, rows);
    pivots = job.scratchUninitialized(INT, 4 * PANEL + 2);
    pivotBits = job.scratchUninitialized(LONG, 4 * PANEL);
    pivotTiles = job.scratchUninitialized(LONG, pivotTilesLength(rows, words, depth));
    masks = job.scratchUninitialized(LONG, depth * (rows + bitWords(rows)));
    spareWords = job.scratchUninitialized(LONG, rows);
    sparePlaces = job.scratchUninitialized(INT, rows + 1L);
  }

  /** All of these buffers, and the Gottesman form's order. */
  static long bytes(int rows, int words, int depth) {
    long ofRows = (depth + 1) * (rows + bitWords(rows));
    long ofTiles = tilesLength(rows, tilesFor(words)) + pivotTilesLength(rows, words, depth);
    long ints = 3L * rows + 1 + gottesmanRunsLength(rows, words);
    return (ofRows + ofTiles + 2L * words) * Long.BYTES + ints * Integer.BYTES + FIXED_BYTES;
  }

  /** Two ints for each run: one for each pivot, and those around them. */
  static long gottesmanRunsLength(int rows, int words) {
    return 2 * (2 * Math.min(rows, (long) Long.SIZE * words) + 2);
  }

  static int tilesFor(int words) {
    return (words + LINE - 1) / LINE;
  }

  static long tilesLength(int rows, int tiles) {
    long presence = rows < Long.SIZE ? 1 : (bitWords(rows) + LINE - 1) & -LINE;
    return Kernels.FIRST_WORD_IN_JAVA + 2L * tiles * ((long) LINE * rows + presence);
  }

  private static long pivotTilesLength(int rows, int words, int depth) {
    return tilesLength(Math.min(rows, PANEL), depth * tilesFor(words));
  }

  /** The words that have a bit for each row. */
  private static long bitWords(int rows) {
    return PackedRows.wordsFor(rows);
  }
}
