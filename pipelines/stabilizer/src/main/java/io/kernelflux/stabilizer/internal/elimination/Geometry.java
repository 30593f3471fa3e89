package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.Device;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.stabilizer.internal.PackedRows;

/**
 * How many groups each kind of phase gets. Any number is correct; these are the fast ones.
 *
 * @param depth how many panels most tiles take in one pass: 1, or for the serial shape 2, 4 or 8
 */
record Geometry(Kernels kernels, int overRows, int overTiles, int overTableau, int depth) {
  /** A thread fills its own tables, which pays only over this many rows. */
  private static final int MIN_ROWS_PER_THREAD = 192;

  /** With fewer rows times tiles, a thread's part of a phase is shorter than handing it over. */
  private static final int MIN_LINES_PER_THREAD = 2048;

  private static final long CACHED_BYTES = 6 << 20;
  private static final int FEWEST_ROWS_PER_BAND = 64;

  /** Tiles differ in their work, and only many short groups share it out evenly. */
  private static final int MOST_ROWS_PER_BAND = 2048;

  /** As many as a multiprocessor has group memory for. */
  private static final int GROUPS_PER_PROCESSOR = 4;

  static Geometry of(Device device, int rows, int qubits) {
    Kernels kernels = Kernels.of(device);
    int processors = device.info().processors();
    int tiles = Scratch.tilesFor(PackedRows.wordsFor(qubits));
    return kernels.shape() == Shape.WIDE
        ? wide(kernels, processors, rows, tiles)
        : serial(kernels, processors, rows, tiles);
  }

  /**
   * For loading and storing. Lanes of the wide shape share a row, so it has work for more groups.
   */
  int overCopy() {
    return kernels.shape() == Shape.WIDE ? overTableau : overRows;
  }

  private static Geometry wide(Kernels kernels, int processors, int rows, int tiles) {
    int resident = GROUPS_PER_PROCESSOR * processors;
    int overRows = Math.min((rows + kernels.lanes() - 1) / kernels.lanes(), resident);
    int filling = Math.min(resident / tiles, rows / FEWEST_ROWS_PER_BAND);
    int bands = Math.max(Math.max(1, filling), rows / MOST_ROWS_PER_BAND);
    return new Geometry(kernels, overRows, tiles, bands * tiles, 1);
  }

  private static Geometry serial(Kernels kernels, int processors, int rows, int tiles) {
    long worthwhile =
        Math.min(rows / MIN_ROWS_PER_THREAD, (long) rows * tiles / MIN_LINES_PER_THREAD);
    int threads = (int) Math.max(1, Math.min(processors, worthwhile));
    long bytes = Scratch.tilesLength(rows, tiles) * Long.BYTES;
    // Each layer keeps a panel of pivot rows, which must stay few beside the tableau's.
    int affordable = Integer.highestOneBit(Math.max(1, rows / (2 * Scratch.PANEL)));
    int depth = Math.min(depth(bytes, tiles, threads), affordable);
    // Other jobs get a thread only between shares, and a pass of many panels is long.
    int shares = depth == 1 || bytes < CACHED_BYTES ? threads : 2 * threads;
    return new Geometry(kernels, threads, Math.min(threads, tiles), shares, depth);
  }

  /**
   * Each layer costs a little arithmetic, which pays only once the tableau outgrows the cache, or a
   * little sooner if threads would hand its lines to each other.
   */
  private static int depth(long bytes, int tiles, int threads) {
    if (tiles < 4 || bytes < (threads > 1 ? CACHED_BYTES / 2 : CACHED_BYTES)) {
      return 1;
    }
    return bytes < 8 * CACHED_BYTES ? 4 : 8;
  }
}
