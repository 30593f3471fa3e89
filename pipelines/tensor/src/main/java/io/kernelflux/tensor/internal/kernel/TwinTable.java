package io.kernelflux.tensor.internal.kernel;

/**
 * The records that a {@link TransformTable} has only on the JVM device. Its shapes take the place
 * of the native ones, and spell their patterns out, so that no loop divides.
 */
final class TwinTable {
  // Runs of neighbouring elements, all of one length. The row and the column of each one's start
  // follow.
  static final int RUNS_LENGTH = 0;
  static final int RUNS_COUNT = 1;
  static final int RUNS_STARTS = 2;

  // One side of a shape: its pattern's runs in the target's order, the same elements in runs worth
  // prefetching or else NONE, what a repeat adds, and what a step along the slabs' leg adds.
  static final int SIDE_RUNS = 0;
  static final int SIDE_PREFETCHED = 1;
  static final int SIDE_REPEAT_ROW = 2;
  static final int SIDE_REPEAT_COLUMN = 3;
  static final int SIDE_SLAB_COLUMN = 4;
  static final int SIDE_INTS = 5;
  static final int NONE = -1;

  static final int SHAPE_SOURCE = 0;
  static final int SHAPE_TARGET = SIDE_INTS;
  static final int SHAPE_QUADS = 2 * SIDE_INTS;
  static final int SHAPE_INTS = SHAPE_QUADS + 1;

  // The same pattern in quads, which only a large tensor's shapes have; others have NONE. If the
  // target's fastest axis is not the source's, the runs leave it out, and ACROSS is its extent and
  // not 1. Its step in the source follows, and then the step DOWN a quad in the target.
  static final int QUADS_SOURCE_RUNS = 0;
  static final int QUADS_TARGET_RUNS = 1;
  static final int QUADS_ACROSS = 2;
  static final int QUADS_ACROSS_ROW = 3;
  static final int QUADS_ACROSS_COLUMN = 4;
  static final int QUADS_DOWN_ROW = 5;
  static final int QUADS_DOWN_COLUMN = 6;
  static final int QUADS_INTS = 7;

  // A strip of a tensor's flat data, in which a step leads to the next index on the slabs' leg.
  static final int STRIP_START = 0;
  static final int STRIP_END = 1;
  static final int STRIP_STEP = 2;
  static final int STRIP_INTS = 3;

  // One group's share: its tiles, by their numbers. If it is a slab, its place and thickness on a
  // leg of that extent follow, and the strips that it cuts. The shares end where the tiles begin.
  static final int SHARE_FIRST_TILE = 0;
  static final int SHARE_END_TILE = 1;
  static final int SHARE_PLACE = 2;
  static final int SHARE_THICKNESS = 3;
  static final int SHARE_EXTENT = 4;
  static final int SHARE_SOURCE_STRIPS = 5;
  static final int SHARE_TARGET_STRIPS = 6;
  static final int SHARE_END_STRIPS = 7;
  static final int SHARE_INTS = 8;

  private TwinTable() {}
}
