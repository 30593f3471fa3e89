package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gets memory from the pool or else the driver, once {@link MemoryBudget} has allowed it. */
final class Allocator {
  private static final long MAX_POOLED_BYTES = 256L << 20;

  private final Driver driver;
  private final Workers workers;
  private final long capacity;
  private final MemoryPool pool = new MemoryPool();
  private final long poolLimit;

  /** What allocations have, or are being given. */
  private long bytesOut;

  private CompletableFuture<Void> pendingFrees = Futures.DONE;

  Allocator(Driver driver, Workers workers, long capacity) {
    this.driver = driver;
    this.workers = workers;
    this.capacity = capacity;
    this.poolLimit = Math.min(capacity / 4, MAX_POOLED_BYTES);
  }

  long pooledBytes() {
    return pool.bytes();
  }

  /** Gives each allocation memory. Each must be freed once, also after a failure. */
  CompletableFuture<Void> provide(List<Allocation> allocations) {
    List<Allocation> missing = new ArrayList<>();
    for (Allocation allocation : allocations) {
      bytesOut += allocation.bytes();
      allocation.memory = allocation.foreignHandle == null ? pool.take(allocation) : null;
      if (allocation.memory == null) {
        missing.add(allocation);
      }
    }
    if (missing.isEmpty()) {
      return Futures.DONE;
    }
    // Frees can wait for running kernels, so a job waits for them only if it needs their room.
    boolean needsRoom = pool.bytes() > capacity - bytesOut;
    CompletableFuture<Void> room = needsRoom ? trimPool(capacity - bytesOut) : Futures.DONE;
    return room.thenCompose(ready -> fromDriver(missing))
        .exceptionallyCompose(
            failure ->
                Futures.cause(failure) instanceof DeviceMemoryException
                    ? trimPool(0).thenCompose(ready -> fromDriver(missing))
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

  /** Shrinks the pool, and ends when the driver has all that was given up so far. */
  CompletableFuture<Void> trimPool(long limit) {
    freeLater(pool.trimTo(limit));
    return pendingFrees;
  }

  private CompletableFuture<Void> fromDriver(List<Allocation> allocations) {
    // Nothing else touches these allocations until the future ends.
    return workers.run(
        () -> {
          for (Allocation allocation : allocations) {
            if (allocation.foreignHandle != null) {
              allocation.memory =
                  driver.wrap(allocation.type, allocation.length, allocation.foreignHandle);
            } else if (allocation.memory == null) {
              // Drivers refuse empty allocations, and a kernel still needs an argument.
              allocation.memory = driver.allocate(allocation.type, Math.max(allocation.length, 1));
            }
          }
        });
  }

  private void freeLater(List<Memory> blocks) {
    if (!blocks.isEmpty()) {
      pendingFrees = pendingFrees.thenCompose(ready -> workers.releaseAll(blocks, Memory::free));
    }
  }
}
