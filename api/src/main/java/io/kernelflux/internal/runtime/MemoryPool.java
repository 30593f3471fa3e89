package io.kernelflux.internal.runtime;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Freed memory, kept for the next allocation of exactly its type and length. */
final class MemoryPool {
  private static final int MAX_BLOCKS = 256;

  private record Block(ElementType<?> type, long length, Memory memory) {}

  /** Newest first. A repeated job finds its blocks at the front, so a scan is enough. */
  private final Deque<Block> blocks = new ArrayDeque<>();

  private volatile long bytes;

  long bytes() {
    return bytes;
  }

  void put(Allocation freed, Memory memory) {
    blocks.addFirst(new Block(freed.type, freed.length, memory));
    count(freed.bytes());
  }

  @Nullable Memory take(Allocation wanted) {
    for (Iterator<Block> newest = blocks.iterator(); newest.hasNext(); ) {
      Block block = newest.next();
      if (block.length() == wanted.length && block.type() == wanted.type) {
        newest.remove();
        count(-wanted.bytes());
        return block.memory();
      }
    }
    return null;
  }

  /** Gives up the oldest blocks until at most this much is kept. The caller frees them. */
  List<Memory> trimTo(long limit) {
    List<Memory> evicted = new ArrayList<>();
    while (!blocks.isEmpty() && (bytes > limit || limit == 0 || blocks.size() > MAX_BLOCKS)) {
      Block oldest = blocks.removeLast();
      count(-oldest.length() * oldest.type().bytes());
      evicted.add(oldest.memory());
    }
    return evicted;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the device thread writes.
  private void count(long change) {
    bytes += change;
  }
}
