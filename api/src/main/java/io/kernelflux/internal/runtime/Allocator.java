package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reactor.util.Loggers;

/** Gets memory from the pool or else the driver, once {@link MemoryBudget} has allowed it. */
final class Allocator {
  private static final long MAX_POOLED_BYTES = 256L << 20;

  private final Driver driver;
  private final Workers workers;
  private final MemoryBudget budget;
  private final MemoryPool pool = new MemoryPool();
  private final long poolLimit;
  private CompletableFuture<Void> pendingFrees = Futures.DONE;

  Allocator(Driver driver, Workers workers, MemoryBudget budget) {
    this.driver = driver;
    this.workers = workers;
    this.budget = budget;
    this.poolLimit = Math.min(budget.capacity() / 4, MAX_POOLED_BYTES);
  }

  long pooledBytes() {
    return pool.bytes();
  }

  /** Gives each allocation memory. On failure some may have it, and must still be freed. */
  CompletableFuture<Void> provide(List<Allocation> allocations) {
    List<Allocation> missing = new ArrayList<>();
    for (Allocation allocation : allocations) {
      allocation.memory = pool.take(allocation);
      if (allocation.memory == null) {
        missing.add(allocation);
      }
    }
    if (missing.isEmpty()) {
      return Futures.DONE;
    }
    // Frees can wait for running kernels, so a job waits for them only if it needs their room.
    boolean needsRoom = pool.bytes() > budget.available();
    CompletableFuture<Void> room = needsRoom ? trimPool(budget.available()) : Futures.DONE;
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
    if (memory != null && allocation.bytes() > poolLimit) {
      freeLater(List.of(memory));
    } else if (memory != null) {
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
            if (allocation.memory == null) {
              // Drivers refuse empty allocations, and a kernel still needs an argument.
              allocation.memory = driver.allocate(allocation.type, Math.max(allocation.length, 1));
            }
          }
        });
  }

  private void freeLater(List<Memory> blocks) {
    if (!blocks.isEmpty()) {
      pendingFrees =
          pendingFrees.thenCompose(ready -> workers.run(() -> blocks.forEach(Allocator::release)));
    }
  }

  private static void release(Memory memory) {
    try {
      memory.free();
    } catch (Throwable failure) {
      // No subscriber is left to tell, and the other blocks must still be freed.
      Loggers.getLogger(Allocator.class).warn("Could not free device memory.", failure);
    }
  }
}
