package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.DeviceInfo;

/** How large the pieces of work are. The tables have one format, but each device has its sizes. */
public enum Tiling {
  /** A pattern's element for each lane, and a tile that fits group memory. */
  GROUPS(Transformer.LANES, Transformer.CAPACITY, Transformer.CAPACITY, 64, 1024, 32, 32),

  /** Long loops, over about as much as a core's second-level cache holds. */
  THREADS(1024, 16_384, 32_768, Integer.MAX_VALUE, 16, 256, 64);

  /** The most elements in a pattern. */
  final int pattern;

  /** The most elements in one repeat of all the sources that a tile stages. */
  final int capacity;

  /** The most elements in a tile, where there is a choice. */
  final int largestTile;

  final int maxRepeats;

  /** How many tiles keep the device busy. A small tensor gets small tiles, to come near that. */
  final int wantedTiles;

  /** The size of a tile of a matrix product. */
  final int productRows;

  final int productColumns;

  Tiling(
      int pattern,
      int capacity,
      int largestTile,
      int maxRepeats,
      int wantedTiles,
      int productRows,
      int productColumns) {
    this.pattern = pattern;
    this.capacity = capacity;
    this.largestTile = largestTile;
    this.maxRepeats = maxRepeats;
    this.wantedTiles = wantedTiles;
    this.productRows = productRows;
    this.productColumns = productColumns;
  }

  public static Tiling of(DeviceInfo device) {
    return device.type() == DeviceInfo.Type.JVM ? THREADS : GROUPS;
  }

  /** How many elements a tile of a tensor of this size should have. */
  int tileFor(int elements) {
    int smallest = this == THREADS ? 16_384 : pattern;
    return Math.max(smallest, Math.min(largestTile, elements / wantedTiles));
  }

  /** A native group does one tile. A twin does enough to be worth its call and another thread. */
  int groupsFor(int tiles, long work) {
    return this == THREADS ? (int) Math.min(tiles, 1 + work / 16_384) : tiles;
  }

  /** The most sources that a tile stages. With more, patterns would be too short to coalesce. */
  int maxStaged() {
    return capacity / 32;
  }
}
