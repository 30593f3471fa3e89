package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Workers;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Freed memory: kept for the next allocation of its type and length, or on its way to the driver.
 */
final class MemoryPool {
  private static final int MAX_BLOCKS = 256;
  private static final long MAX_BYTES = 256L << 20;

  /** Its memory is null once the garbage collector has taken it. */
  private record Block(ElementType<?> type, long length, Supplier<@Nullable Memory> memory) {}

  private final Workers workers;
  private final long limit;
  private final boolean isOnHeap;

  /** Newest first. A repeated job finds its blocks at the front, so a scan is enough. */
  private final Deque<Block> blocks = new ArrayDeque<>();

  private final AtomicLong bytes = new AtomicLong();
  private CompletableFuture<Void> pendingFrees = Futures.DONE;

  MemoryPool(Workers workers, long capacity, boolean isOnHeap) {
    this.workers = workers;
    this.isOnHeap = isOnHeap;
    this.limit = Math.min(capacity / 4, MAX_BYTES);
  }

  long bytes() {
    return bytes.get();
  }

  /** Takes an allocation's memory, if it has any of its own. */
  void put(Allocation freed) {
    Memory memory = freed.memory;
    freed.memory = null;
    if (memory == null || freed.foreignHandle != null) {
      return;
    }
    if (freed.bytes() > limit) {
      giveBack(List.of(memory));
    } else {
      // Held strongly, arrays whose lengths never come again would be copied by each collection.
      Supplier<@Nullable Memory> kept = isOnHeap ? new WeakReference<>(memory)::get : () -> memory;
      blocks.addFirst(new Block(freed.type, freed.length, kept));
      bytes.addAndGet(freed.bytes());
      CompletableFuture<Void> unused = trimTo(limit);
    }
  }

  @Nullable Memory take(Allocation wanted) {
    for (Iterator<Block> newest = blocks.iterator(); newest.hasNext(); ) {
      Block block = newest.next();
      if (block.length() == wanted.length && block.type() == wanted.type) {
        newest.remove();
        bytes.addAndGet(-wanted.bytes());
        return block.memory().get();
      }
    }
    return null;
  }

  /** Keeps at most so many bytes, and ends when the driver has all that was given up so far. */
  CompletableFuture<Void> trimTo(long most) {
    List<Memory> evicted = new ArrayList<>();
    while (!blocks.isEmpty() && (bytes() > most || most == 0 || blocks.size() > MAX_BLOCKS)) {
      Block oldest = blocks.removeLast();
      bytes.addAndGet(-oldest.length() * oldest.type().bytes());
      if (!isOnHeap) {
        evicted.add(requireNonNull(oldest.memory().get()));
      }
    }
    giveBack(evicted);
    return pendingFrees;
  }

  /** Has the driver free this memory, without pooling it. */
  void giveBack(List<Memory> unwanted) {
    if (!unwanted.isEmpty()) {
      pendingFrees = pendingFrees.thenCompose(ready -> workers.releaseAll(unwanted, Memory::free));
    }
  }
}
