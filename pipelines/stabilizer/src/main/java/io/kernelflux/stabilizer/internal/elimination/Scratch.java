package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;

/**
 * The buffers that {@link Layout} describes, which one pass after another may use. Each pass writes
 * them before it reads them.
 */
final class Scratch {
  final Lengths lengths;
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

  Scratch(Job job, Lengths lengths) {
    this.lengths = lengths;
    ranks = job.scratchUninitialized(INT, Layout.RANKS_LENGTH);
    found = job.scratchUninitialized(LONG, 2L * lengths.words());
    tiles = job.scratchUninitialized(LONG, lengths.tiles());
    exponents = job.scratchUninitialized(INT, Exponents.length(lengths.rows()));
    order = job.scratchUninitialized(INT, lengths.rows());
    pivots = job.scratchUninitialized(INT, Layout.PIVOTS_LENGTH);
    pivotBits = job.scratchUninitialized(LONG, Layout.PIVOT_BITS_LENGTH);
    pivotTiles = job.scratchUninitialized(LONG, lengths.pivotTiles());
    masks = job.scratchUninitialized(LONG, lengths.masks());
    spareWords = job.scratchUninitialized(LONG, lengths.rows());
    sparePlaces = job.scratchUninitialized(INT, lengths.rows());
  }
}
