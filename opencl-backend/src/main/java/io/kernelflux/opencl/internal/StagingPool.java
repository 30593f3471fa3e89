package io.kernelflux.opencl.internal;

import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * Host memory for the streams' small transfers, cut from one pinned block. Pinning more could wait
 * for running kernels, so a burst that outgrows the block gets ordinary memory. Device thread only.
 */
final class StagingPool {
  static final int PINNED_BYTES = 8 << 20;
  private static final int PAGE_BYTES = 256;

  private final ByteBuffer pinned;
  private final BitSet usedPages = new BitSet();

  StagingPool(ByteBuffer pinned) {
    this.pinned = pinned;
  }

  /** Memory that stays where it is until {@code release} is run. */
  record Staging(ByteBuffer bytes, Runnable release) {}

  Staging take(int bytes) {
    int pages = (bytes + PAGE_BYTES - 1) / PAGE_BYTES;
    int first = firstGapOf(pages);
    if (first * PAGE_BYTES + bytes > pinned.capacity()) {
      // Not ByteBuffer.allocateDirect, which may wait for the garbage collector.
      var unpinned = new com.sun.jna.Memory(bytes);
      return new Staging(unpinned.getByteBuffer(0, bytes), unpinned::close);
    }
    usedPages.set(first, first + pages);
    return new Staging(
        pinned.slice(first * PAGE_BYTES, bytes), () -> usedPages.clear(first, first + pages));
  }

  private int firstGapOf(int pages) {
    int start = usedPages.nextClearBit(0);
    int end = usedPages.nextSetBit(start);
    while (end >= 0 && end - start < pages) {
      start = usedPages.nextClearBit(end);
      end = usedPages.nextSetBit(start);
    }
    return start;
  }
}
