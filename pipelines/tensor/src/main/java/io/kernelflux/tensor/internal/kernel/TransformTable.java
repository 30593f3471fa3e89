package io.kernelflux.tensor.internal.kernel;

import static java.util.Map.entry;

import java.util.Map;

/**
 * The records in a transformer's table of ints. A record is known by its index in the table.
 *
 * <p>The table begins with an int for each term of a generic plan: the record of the term's source.
 * The term's coefficient has the same index in an array of its own. The tiles come last.
 */
final class TransformTable {
  // A source or a target is a sub-block. Row i of its column j is element offset + i + pitch * j.
  static final int MEMBER_OFFSET = 0;
  static final int MEMBER_PITCH = 1;
  static final int SOURCE_INTS = 2;
  static final int TARGET_FIRST_TERM = 2;
  static final int TARGET_END_TERM = 3;
  static final int TARGET_INTS = 4;

  // An axis: its extent, 2^INVERSE_BITS / extent rounded up, and what a step along it adds. The
  // slot is an element's number in the pattern, counted in the target's order.
  static final int AXIS_EXTENT = 0;
  static final int AXIS_INVERSE = 1;
  static final int AXIS_SOURCE_ROW = 2;
  static final int AXIS_SOURCE_COLUMN = 3;
  static final int AXIS_TARGET_ROW = 4;
  static final int AXIS_TARGET_COLUMN = 5;
  static final int AXIS_SLOT = 6;
  static final int AXIS_INTS = 7;
  static final int INVERSE_BITS = 20;

  // A shape: its pattern's size and number of axes, the axis that repeats the pattern, the
  // pattern's axes in the target's order, and the same axes in the source's order.
  static final int SHAPE_SIZE = 0;
  static final int SHAPE_AXES = 1;
  static final int SHAPE_REPEATED = 2;

  // A tile: a shape, where it begins in each member, and consecutive sources and targets.
  static final int TILE_SHAPE = 0;
  static final int TILE_REPEATS = 1;
  static final int TILE_SOURCE_ROW = 2;
  static final int TILE_SOURCE_COLUMN = 3;
  static final int TILE_TARGET_ROW = 4;
  static final int TILE_TARGET_COLUMN = 5;
  static final int TILE_SOURCES = 6;
  static final int TILE_STAGED = 7;
  static final int TILE_TARGETS = 8;
  static final int TILE_TARGET_COUNT = 9;
  static final int TILE_INTS = 10;

  /** The same names for the kernels. */
  static final Map<String, Integer> CONSTANTS =
      Map.ofEntries(
          entry("MEMBER_OFFSET", MEMBER_OFFSET),
          entry("MEMBER_PITCH", MEMBER_PITCH),
          entry("SOURCE_INTS", SOURCE_INTS),
          entry("TARGET_FIRST_TERM", TARGET_FIRST_TERM),
          entry("TARGET_END_TERM", TARGET_END_TERM),
          entry("TARGET_INTS", TARGET_INTS),
          entry("AXIS_EXTENT", AXIS_EXTENT),
          entry("AXIS_INVERSE", AXIS_INVERSE),
          entry("AXIS_SOURCE_ROW", AXIS_SOURCE_ROW),
          entry("AXIS_SOURCE_COLUMN", AXIS_SOURCE_COLUMN),
          entry("AXIS_TARGET_ROW", AXIS_TARGET_ROW),
          entry("AXIS_TARGET_COLUMN", AXIS_TARGET_COLUMN),
          entry("AXIS_SLOT", AXIS_SLOT),
          entry("AXIS_INTS", AXIS_INTS),
          entry("INVERSE_BITS", INVERSE_BITS),
          entry("SHAPE_SIZE", SHAPE_SIZE),
          entry("SHAPE_AXES", SHAPE_AXES),
          entry("SHAPE_REPEATED", SHAPE_REPEATED),
          entry("TILE_SHAPE", TILE_SHAPE),
          entry("TILE_REPEATS", TILE_REPEATS),
          entry("TILE_SOURCE_ROW", TILE_SOURCE_ROW),
          entry("TILE_SOURCE_COLUMN", TILE_SOURCE_COLUMN),
          entry("TILE_TARGET_ROW", TILE_TARGET_ROW),
          entry("TILE_TARGET_COLUMN", TILE_TARGET_COLUMN),
          entry("TILE_SOURCES", TILE_SOURCES),
          entry("TILE_STAGED", TILE_STAGED),
          entry("TILE_TARGETS", TILE_TARGETS),
          entry("TILE_TARGET_COUNT", TILE_TARGET_COUNT),
          entry("TILE_INTS", TILE_INTS));

  private TransformTable() {}
}
