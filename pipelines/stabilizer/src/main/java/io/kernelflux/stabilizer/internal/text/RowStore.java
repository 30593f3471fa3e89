package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.files.internal.Place;
import io.kernelflux.stabilizer.internal.PackedRows;

/** Keeps rows until their number and width are known, and refuses them once they are too many. */
final class RowStore {
  private static final long HEAP_CHECK_INTERVAL_BYTES = 1 << 18;

  private final WordQueue queue = new WordQueue();
  private int rows;
  private int qubits;
  private long nextHeapCheck = HEAP_CHECK_INTERVAL_BYTES;

  boolean isEmpty() {
    return rows == 0;
  }

  void add(Row row, Place place) {
    rows++;
    qubits = Math.max(qubits, row.width());
    long bytes = SizeLimits.bytes(rows, qubits);
    place.checkLimit("the tableau", bytes);
    try {
      SizeLimits.checkedWords(rows, qubits);
      if (bytes >= nextHeapCheck) {
        SizeLimits.checkHeap(rows, qubits);
        nextHeapCheck = bytes + HEAP_CHECK_INTERVAL_BYTES;
      }
    } catch (IllegalArgumentException refusal) {
      throw place.error("too large already at this point. " + refusal.getMessage());
    }
    row.saveTo(queue);
  }

  /** Empties the store into a tableau as wide as the widest row. */
  PackedRows drain(Place end) {
    PackedRows tableau = SizeLimits.allocate(end, rows, qubits);
    for (int row = 0; row < rows; row++) {
      Row.restore(queue, tableau, row);
    }
    return tableau;
  }
}
