package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Gets memory from the pool or else the driver, once {@link MemoryWaits} has allowed it. */
final class Allocator {
  private static final long MAX_POOLED_BYTES = 256L << 20;

  private final Driver driver;
  private final Workers workers;
  private final ConstantCache constants;
  private final Forgotten forgotten;
  private final long capacity;
  private final MemoryPool pool = new MemoryPool();
  private final long poolLimit;

  /** What allocations have, or are being given. */
  private long bytesOut;

  private CompletableFuture<Void> pendingFrees = Futures.DONE;

  Allocator(
      Driver driver, Workers workers, ConstantCache constants, Forgotten forgotten, long capacity) {
    this.driver = driver;
    this.workers = workers;
    this.constants = constants;
    this.forgotten = forgotten;
    this.capacity = capacity;
    this.poolLimit = Math.min(capacity / 4, MAX_POOLED_BYTES);
  }

  long pooledBytes() {
    return pool.bytes();
  }

  /** Gives each allocation memory. Each must be freed once, also after a failure. */
  CompletableFuture<Void> provide(List<Allocation> allocations) {
    List<Allocation> missing = new ArrayList<>(0);
    for (Allocation allocation : allocations) {
      bytesOut += allocation.bytes();
      allocation.memory = allocation.foreignHandle == null ? pool.take(allocation) : null;
      if (allocation.memory == null) {
        missing.add(allocation);
      } else {
        allocation.spareArray = null;
      }
    }
    return missing.isEmpty() ? Futures.DONE : withRoom(() -> fromDriver(missing)).thenRun(() -> {});
  }

  /**
   * Allocates on a worker what is already counted, here or by the cache of constants. First the
   * pool and then that cache make room. If the driver still has none, both give back all they can,
   * and after that lost buffers are freed.
   */
  <T> CompletableFuture<T> withRoom(Supplier<T> allocating) {
    long spare = capacity - bytesOut;
    CompletableFuture<Void> room = Futures.DONE;
    // Frees can wait for running kernels, so a job waits for them only if it needs their room.
    if (pool.bytes() + constants.bytes() > spare) {
      constants.trimTo(spare);
      room = trimPool(spare - constants.bytes());
    }
    CompletableFuture<T> first = room.thenCompose(ready -> workers.call(allocating));
    CompletableFuture<T> second = retry(first, this::giveBackAll, allocating);
    return retry(second, () -> Futures.after(forgotten.search(), this::giveBackAll), allocating);
  }

  private <T> CompletableFuture<T> retry(
      CompletableFuture<T> tried,
      Supplier<CompletableFuture<Void>> makeRoom,
      Supplier<T> allocating) {
    return tried.exceptionallyCompose(
        failure ->
            Futures.cause(failure) instanceof DeviceMemoryException
                ? makeRoom.get().thenCompose(ready -> workers.call(allocating))
                : CompletableFuture.failedFuture(failure));
  }

  /** Takes back an allocation's memory, if it has any. The device must have finished with it. */
  void free(Allocation allocation) {
    Memory memory = allocation.memory;
    allocation.memory = null;
    bytesOut -= allocation.bytes();
    if (memory == null || allocation.foreignHandle != null) {
      return;
    }
    if (allocation.bytes() > poolLimit) {
      freeLater(List.of(memory));
    } else {
      pool.put(allocation, memory);
      freeLater(pool.trimTo(poolLimit));
    }
  }

  /** Frees the pool and all idle constants, and ends when the driver has them. */
  CompletableFuture<Void> giveBackAll() {
    constants.evictIdle();
    return trimPool(0);
  }

  /** Shrinks the pool, and ends when the driver has all that was given up so far. */
  private CompletableFuture<Void> trimPool(long limit) {
    freeLater(pool.trimTo(limit));
    return pendingFrees;
  }

  /** Blocking. Nothing else touches these allocations meanwhile. */
  private List<Allocation> fromDriver(List<Allocation> allocations) {
    for (Allocation allocation : allocations) {
      if (allocation.foreignHandle != null) {
        allocation.memory =
            driver.wrap(allocation.type, allocation.length, allocation.foreignHandle);
      } else if (allocation.spareArray != null && driver.readsHostArrays()) {
        allocation.memory = driver.wrap(allocation.type, allocation.length, allocation.spareArray);
      } else if (allocation.memory == null) {
        // Drivers refuse empty allocations, and a kernel still needs an argument.
        allocation.memory = driver.allocate(allocation.type, Math.max(allocation.length, 1));
      }
      allocation.spareArray = null;
    }
    return allocations;
  }

  void freeLater(List<Memory> blocks) {
    if (!blocks.isEmpty()) {
      pendingFrees = pendingFrees.thenCompose(ready -> workers.releaseAll(blocks, Memory::free));
    }
  }
}
