package io.kernelflux.internal.memory;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Gets memory from the pool or else the driver, once the budget has allowed it. */
final class Allocator {
  private final Driver driver;
  private final long capacity;
  private final Workers workers;
  private final MemoryPool pool;
  private final ConstantCache constants;
  private final Reclaimer reclaimer;

  private long bytesOut;

  Allocator(
      Driver driver,
      long capacity,
      Workers workers,
      MemoryPool pool,
      ConstantCache constants,
      Reclaimer reclaimer) {
    this.driver = driver;
    this.capacity = capacity;
    this.workers = workers;
    this.pool = pool;
    this.constants = constants;
    this.reclaimer = reclaimer;
  }

  /** Counts bytes that allocations are about to get or, if negative, have given back. */
  void count(long change) {
    bytesOut += change;
  }

  /** Gives memory to allocations that have been counted. */
  CompletableFuture<Void> provide(List<Allocation> allocations) {
    List<Allocation> missing = new ArrayList<>(0);
    for (Allocation allocation : allocations) {
      allocation.memory = allocation.foreignHandle == null ? pool.take(allocation) : null;
      if (allocation.memory == null) {
        missing.add(allocation);
      } else {
        allocation.spareArray = null;
      }
    }
    return missing.isEmpty() ? Futures.DONE : withRoom(() -> missing.forEach(this::fromDriver));
  }

  /**
   * Allocates on a worker what is already counted, here or by the cache of constants. First the
   * pool and then that cache make room. If the driver still has none, both give back all they can,
   * and after that lost buffers are freed.
   */
  CompletableFuture<Void> withRoom(Runnable allocating) {
    long spare = capacity - bytesOut;
    CompletableFuture<Void> room = Futures.DONE;
    // Frees can wait for running kernels, so a job waits for them only if it needs their room.
    if (pool.bytes() + constants.bytes() > spare) {
      constants.trimTo(spare);
      room = pool.trimTo(spare - constants.bytes());
    }
    CompletableFuture<Void> first = room.thenCompose(ready -> workers.run(allocating));
    CompletableFuture<Void> second = retry(first, this::giveBackAll, allocating);
    return retry(second, () -> Futures.after(reclaimer.search(), this::giveBackAll), allocating);
  }

  /** Frees the pool and all idle constants, and ends when the driver has them. */
  CompletableFuture<Void> giveBackAll() {
    constants.trimTo(-1);
    return pool.trimTo(0);
  }

  private CompletableFuture<Void> retry(
      CompletableFuture<Void> tried,
      Supplier<CompletableFuture<Void>> makeRoom,
      Runnable allocating) {
    return tried.exceptionallyCompose(
        failure ->
            Futures.cause(failure) instanceof DeviceMemoryException
                ? makeRoom.get().thenCompose(ready -> workers.run(allocating))
                : CompletableFuture.failedFuture(failure));
  }

  /** Blocking. Nothing else touches the allocation meanwhile. A retry finds some done. */
  private void fromDriver(Allocation allocation) {
    if (allocation.foreignHandle != null) {
      allocation.memory = driver.wrap(allocation.type, allocation.length, allocation.foreignHandle);
    } else if (allocation.spareArray != null && driver.readsHostArrays()) {
      allocation.memory = driver.wrap(allocation.type, allocation.length, allocation.spareArray);
    } else if (allocation.memory == null) {
      // Drivers refuse empty allocations, and a kernel still needs an argument.
      allocation.memory = driver.allocate(allocation.type, Math.max(allocation.length, 1));
    }
    allocation.spareArray = null;
  }
}
