package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.threads.Futures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A device's copies of constant arrays. Each is uploaded once, however many jobs ask at a time.
 *
 * <p>A job pins its copies from its admission to its end, and the budget charges for them only that
 * long. So an idle copy is free memory to the budget, as the pool is, and never makes a job wait or
 * fail: it is evicted when its room is needed.
 */
final class ConstantCache {
  /** A tiny copy costs the driver far more than its bytes. */
  private static final int MAX_COPIES = 1 << 14;

  private final Driver driver;
  private final long limit;
  private final MemoryPool pool;
  private final Reclaimer reclaimer;
  private final Meters meters;
  private final Consumer<Object> onFreed;

  /** By each constant's key, least recently used first. */
  private final Map<Object, ConstantCopy> copies = new LinkedHashMap<>(16, 0.75f, true);

  private final AtomicLong bytes = new AtomicLong();

  ConstantCache(
      Driver driver,
      long limit,
      MemoryPool pool,
      Reclaimer reclaimer,
      Meters meters,
      Consumer<Object> onFreed) {
    this.driver = driver;
    this.limit = limit;
    this.pool = pool;
    this.reclaimer = reclaimer;
    this.meters = meters;
    this.onFreed = onFreed;
  }

  long bytes() {
    return bytes.get();
  }

  /** Finds or makes a copy of each, which stays until it is {@linkplain #unpin unpinned}. */
  List<ConstantCopy> pin(Collection<ConstantDefinition<?>> constants) {
    List<ConstantCopy> pinned = new ArrayList<>(constants.size());
    for (ConstantDefinition<?> constant : constants) {
      ConstantCopy found = copies.get(constant.key());
      (found == null ? meters.constantCacheMisses : meters.constantCacheHits).incrementAndGet();
      ConstantCopy copy = found == null ? add(constant) : found;
      copy.pin(constant);
      pinned.add(copy);
    }
    trimTo(limit);
    return pinned;
  }

  /**
   * Uploads those that are new, and ends when all of these pinned copies can be read.
   *
   * @param withRoom runs a blocking allocation on a worker, once there is room for it
   */
  CompletableFuture<Void> upload(
      List<ConstantCopy> pinned, Function<Runnable, CompletableFuture<Void>> withRoom) {
    List<CompletableFuture<Void>> pending = new ArrayList<>(0);
    for (ConstantCopy copy : pinned) {
      if (!copy.isReady()) {
        if (copy.upload == null || copy.upload.isCompletedExceptionally()) {
          copy.upload =
              withRoom.apply(copy::send).thenRun(() -> meters.bytesUploaded.addAndGet(copy.bytes));
        }
        pending.add(copy.upload);
      }
    }
    return Futures.all(pending);
  }

  /** The memory of a constant that a running job has pinned. */
  Memory memoryOf(ConstantDefinition<?> constant) {
    return requireNonNull(requireNonNull(copies.get(constant.key())).memory);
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

  private boolean exceeds(long most) {
    return bytes() > most || copies.size() > MAX_COPIES;
  }

  private ConstantCopy add(ConstantDefinition<?> constant) {
    ConstantCopy copy = new ConstantCopy(driver, constant);
    copy.endWatch = reclaimer.watch(constant, () -> remove(copy));
    copies.put(copy.key, copy);
    bytes.addAndGet(copy.bytes);
    return copy;
  }

  private void remove(ConstantCopy copy) {
    if (copies.remove(copy.key, copy)) {
      release(copy);
    }
  }

  private void release(ConstantCopy copy) {
    bytes.addAndGet(-copy.bytes);
    onFreed.accept(copy.key);
    copy.endWatch.run();
    // Never pooled: on a driver that reads host arrays, it is an array of the user's.
    if (copy.memory != null && !driver.readsHostArrays()) {
      pool.giveBack(List.of(copy.memory));
    }
  }
}
