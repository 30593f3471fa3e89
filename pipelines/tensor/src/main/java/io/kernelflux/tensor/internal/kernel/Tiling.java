package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.Device;
import io.kernelflux.internal.choice.Shape;

/**
 * How large the pieces of work are for each {@link Shape} of kernel. The tables have one format.
 */
public enum Tiling {
  /**
   * A pattern's element for each lane, and a tile for each group. Complex doubles then take the 32
   * KiB of group memory that every OpenCL device has.
   */
  WIDE(256, 2048, 256, 2048, 64, 1024, 32, 32),

  /** Long loops, over about as much as a core's second-level cache holds. */
  SERIAL(1024, 16_384, 16_384, 32_768, Integer.MAX_VALUE, 16, 256, 64);

  /** The most elements in a pattern. */
  final int largestPattern;

  /** The most elements in one repeat of all the sources that a tile stages. */
  final int capacity;

  final int maxRepeats;

  /** The size of a tile of a matrix product. */
  final int productRows;

  final int productColumns;

  private final int smallestTile;
  private final int largestTile;

  /** How many tiles keep the device busy. A small tensor gets small tiles, to come near that. */
  private final int wantedTiles;

  Tiling(
      int largestPattern,
      int capacity,
      int smallestTile,
      int largestTile,
      int maxRepeats,
      int wantedTiles,
      int productRows,
      int productColumns) {
    this.largestPattern = largestPattern;
    this.capacity = capacity;
    this.smallestTile = smallestTile;
    this.largestTile = largestTile;
    this.maxRepeats = maxRepeats;
    this.wantedTiles = wantedTiles;
    this.productRows = productRows;
    this.productColumns = productColumns;
  }

  public static Tiling of(Device device) {
    return Shape.of(device) == Shape.WIDE ? WIDE : SERIAL;
  }

  /** How many elements a tile of a tensor of this size should have. */
  int tileFor(int elements) {
    return Math.max(smallestTile, Math.min(largestTile, elements / wantedTiles));
  }

  /** The most sources that a tile stages. With more, patterns would be too short to coalesce. */
  int maxStaged() {
    return capacity / 32;
  }
}
