package io.kernelflux.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.spi.Memory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A device's copies of constant arrays. Each is uploaded once, however many jobs ask at a time.
 *
 * <p>A job pins its copies from its admission to its end, and {@link MemoryBudget} charges for them
 * only that long. So an idle copy is free memory to the budget, as the pool is, and never makes a
 * job wait or fail: the {@link Allocator} evicts it when it needs the room.
 */
final class ConstantCache {
  /** A tiny copy costs the driver far more than its bytes. */
  private static final int MAX_COPIES = 1 << 14;

  private final Engine engine;
  private final long limit;

  /** By each constant's key, least recently used first. */
  private final Map<Object, ConstantCopy> copies = new LinkedHashMap<>(16, 0.75f, true);

  private volatile long bytes;

  ConstantCache(Engine engine, long limit) {
    this.engine = engine;
    this.limit = limit;
  }

  long bytes() {
    return bytes;
  }

  /** Finds or makes a copy of each, which stays until it is {@linkplain #unpin unpinned}. */
  List<ConstantCopy> pin(Collection<ConstantDefinition<?>> constants) {
    List<ConstantCopy> pinned = new ArrayList<>(constants.size());
    for (ConstantDefinition<?> constant : constants) {
      ConstantCopy copy = copies.get(constant.key());
      if (copy == null) {
        engine.meters.constantCacheMisses.incrementAndGet();
        copy = add(constant);
      } else {
        engine.meters.constantCacheHits.incrementAndGet();
      }
      copy.pin(constant);
      pinned.add(copy);
    }
    trimTo(limit);
    return pinned;
  }

  /** Uploads those that are new, and ends when all of these pinned copies can be read. */
  static CompletableFuture<Void> upload(List<ConstantCopy> pinned) {
    List<CompletableFuture<Void>> pending = new ArrayList<>(0);
    for (ConstantCopy copy : pinned) {
      if (!copy.isReady()) {
        pending.add(copy.upload());
      }
    }
    return Futures.all(pending);
  }

  /** The memory of a constant that a running job has pinned. */
  Memory memoryOf(ConstantDefinition<?> constant) {
    return requireNonNull(copies.get(constant.key())).memory();
  }

  /** The job's uploads must have ended, and the device must have finished with it. */
  void unpin(List<ConstantCopy> pinned) {
    for (ConstantCopy copy : pinned) {
      boolean failed = !copy.isReady();
      copy.unpin();
      if (failed && !copy.isPinned()) {
        remove(copy);
      }
    }
    trimTo(limit);
  }

  /** Evicts idle copies until at most so many bytes are kept, or all of them for less than 0. */
  void trimTo(long most) {
    if (!exceeds(most)) {
      return;
    }
    Iterator<ConstantCopy> oldest = copies.values().iterator();
    while (oldest.hasNext() && exceeds(most)) {
      ConstantCopy copy = oldest.next();
      if (!copy.isPinned()) {
        oldest.remove();
        release(copy);
      }
    }
  }

  void evictIdle() {
    trimTo(-1);
  }

  private boolean exceeds(long most) {
    return bytes > most || copies.size() > MAX_COPIES;
  }

  private ConstantCopy add(ConstantDefinition<?> constant) {
    ConstantCopy copy = new ConstantCopy(engine, constant, this::remove);
    copies.put(copy.key, copy);
    count(copy.bytes);
    return copy;
  }

  private void remove(ConstantCopy copy) {
    if (copies.remove(copy.key, copy)) {
      release(copy);
    }
  }

  private void release(ConstantCopy copy) {
    count(-copy.bytes);
    engine.replays.forget(copy.key);
    copy.free();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the device thread writes.
  private void count(long change) {
    bytes += change;
  }
}
