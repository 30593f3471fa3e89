package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.DeviceInfo;

/** How many groups each kind of phase gets. Any number is correct; these are the fast ones. */
record Geometry(Kernels kernels, int overRows, int overTiles, int overTableau, int backlogDepth) {
  /** A thread builds its own tables, which pays only over this many rows. */
  private static final int MIN_ROWS_PER_THREAD = 192;

  /** With fewer rows times tiles, a thread's part of a phase is shorter than handing it over. */
  private static final int MIN_LINES_PER_JVM_THREAD = 2048;

  private static final long CACHED_BYTES = 6 << 20;
  private static final int ROWS_PER_NATIVE_BAND = 128;

  /** As many as a multiprocessor has group memory for. */
  private static final int GROUPS_PER_PROCESSOR = 4;

  static Geometry of(DeviceInfo device, int rows, int tiles) {
    int processors = device.processors();
    int threads = Math.max(1, Math.min(processors, rows / MIN_ROWS_PER_THREAD));
    Kernels kernels = Kernels.of(device);
    if (device.type() == DeviceInfo.Type.JVM) {
      long worthwhile = Math.max(1, (long) rows * tiles / MIN_LINES_PER_JVM_THREAD);
      return forJvm(kernels, (int) Math.min(threads, worthwhile), rows, tiles);
    }
    if (kernels == Kernels.SERIAL) {
      return new Geometry(kernels, threads, Math.min(threads, tiles), threads, 1);
    }
    int resident = GROUPS_PER_PROCESSOR * processors;
    int overRows = Math.min((rows + kernels.lanes - 1) / kernels.lanes, resident);
    int bands = Math.max(1, Math.min(resident / tiles, rows / ROWS_PER_NATIVE_BAND));
    return new Geometry(kernels, overRows, tiles, bands * tiles, 1);
  }

  private static Geometry forJvm(Kernels kernels, int threads, int rows, int tiles) {
    long bytes = Layout.tilesLength(rows, tiles) * Long.BYTES;
    // Each layer keeps a panel of pivot rows, which must stay few beside the tableau's.
    int affordable = Integer.highestOneBit(Math.max(1, rows / (2 * Layout.PANEL)));
    int depth = Math.min(depth(bytes, tiles, threads), affordable);
    // Other jobs get a thread only between shares, and a pass over a large backlog is long.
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
    return bytes < 8 * CACHED_BYTES ? Backlog.MAX_DEPTH / 2 : Backlog.MAX_DEPTH;
  }
}
