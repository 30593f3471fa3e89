package io.kernelflux.stress;

import static io.kernelflux.stress.Kernels.add;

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
    this.recording = Recording.of(add(zeros, 3), add(zeros, ADDED_BY_RECORDING - 3));
  }
}
