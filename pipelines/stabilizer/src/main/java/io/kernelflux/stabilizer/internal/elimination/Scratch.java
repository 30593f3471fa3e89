package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;

/** The buffers that {@link Layout} describes, which one pass after another may use. */
final class Scratch {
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
    ranks = job.scratch(INT, Layout.RANKS_LENGTH);
    found = job.scratch(LONG, 2L * lengths.words());
    tiles = job.scratch(LONG, lengths.tiles());
    exponents = job.scratch(INT, Exponents.length(lengths.rows()));
    order = job.scratch(INT, lengths.rows());
    pivots = job.scratch(INT, Layout.PIVOTS_LENGTH);
    pivotBits = job.scratch(LONG, Layout.PIVOT_BITS_LENGTH);
    pivotTiles = job.scratch(LONG, lengths.pivotTiles());
    masks = job.scratch(LONG, lengths.masks());
    spareWords = job.scratch(LONG, lengths.rows());
    sparePlaces = job.scratch(INT, lengths.rows());
  }
}
