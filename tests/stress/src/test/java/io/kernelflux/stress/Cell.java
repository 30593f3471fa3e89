package io.kernelflux.stress;

import static io.kernelflux.stress.Kernels.add;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Recording;

/** A shared buffer, and what the {@link Model} knows of it. All its elements are always equal. */
final class Cell {
  static final int ADDED_BY_RECORDING = 7;

  final DeviceBuffer<int[]> buffer;
  final Recording recording;
  int value;
  boolean marked;
  boolean closed;

  Cell(DeviceBuffer<int[]> zeros) {
    this.buffer = zeros;
    // The cells' constants do not all fit the cache, so replays meet evictions.
    ConstantArray<int[]> threes = Kernels.table((int) zeros.length() * Integer.BYTES, 3);
    this.recording =
        Recording.of(Kernels.accumulate(threes, zeros), add(zeros, ADDED_BY_RECORDING - 3));
  }
}
