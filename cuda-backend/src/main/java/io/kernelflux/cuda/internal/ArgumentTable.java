package io.kernelflux.cuda.internal;

import com.sun.jna.Native;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import jcuda.Pointer;

/**
 * The {@code void**} that a launch takes: fixed pointers to a row of 64-bit cells. The driver reads
 * as many cells, and as many of each one's low bytes, as the kernel declares, and has copied them
 * when the launch returns. So one table serves all of a device's launches, and JCuda has one
 * pointer to translate rather than one for each argument.
 */
final class ArgumentTable {
  /** As many of the smallest arguments as fit in the 4 KiB that every driver allows. */
  static final int CAPACITY = 1024;

  private final LongBuffer cells = allocate(CAPACITY);
  private final Pointer table;

  ArgumentTable() {
    long firstCell = com.sun.jna.Pointer.nativeValue(Native.getDirectBufferPointer(cells));
    LongBuffer addresses = allocate(CAPACITY);
    for (int i = 0; i < CAPACITY; i++) {
      addresses.put(i, firstCell + (long) i * Long.BYTES);
    }
    table = Pointer.to(addresses);
  }

  /** The cell that holds this argument. */
  static long encode(Object argument) {
    if (argument instanceof CudaMemory memory) {
      return memory.address();
    } else if (argument instanceof Float value) {
      return Float.floatToRawIntBits(value);
    } else if (argument instanceof Double value) {
      return Double.doubleToRawLongBits(value);
    }
    return ((Number) argument).longValue();
  }

  /** Valid until the next call. A kernel that is no phase never looks at the iteration. */
  Pointer holding(long[] arguments, int iteration) {
    cells.put(0, arguments).put(arguments.length, iteration);
    return table;
  }

  private static LongBuffer allocate(int length) {
    return ByteBuffer.allocateDirect(length * Long.BYTES)
        .order(ByteOrder.nativeOrder())
        .asLongBuffer();
  }
}
