package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.MemoryUsage;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Standstill;
import io.kernelflux.internal.threads.Workers;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** One device's memory, as its jobs and scopes use it. */
public final class DeviceMemory {
  private final boolean readsHostArrays;
  private final MemoryLimits limits;
  private final Holdings holdings;
  private final MemoryWaits waits;
  private final MemoryBudget whole;
  private final MemoryPool pool;
  private final ConstantCache constants;
  private final Allocator allocator;
  private final Consumer<Object> onFreed;
  private final Set<Account> reserving = new LinkedHashSet<>();

  /** Tells {@code onFreed} of each allocation, and each constant's key, whose memory goes. */
  public DeviceMemory(
      Driver driver,
      DeviceOptions options,
      Executor deviceThread,
      Workers workers,
      Standstill standstill,
      Reclaimer reclaimer,
      Meters meters,
      Consumer<Object> onFreed) {
    this.readsHostArrays = driver.readsHostArrays();
    this.onFreed = onFreed;
    this.limits = new MemoryLimits(driver.info(), options.memoryLimit());
    long capacity = limits.info.memoryBytes();
    long cacheLimit = options.constantCacheLimit().orElse(capacity / 2);
    this.holdings = new Holdings(standstill);
    Shortage shortage = new Shortage(limits, holdings, standstill, reclaimer);
    this.waits = new MemoryWaits(deviceThread, standstill, holdings, shortage);
    this.whole = new MemoryBudget(capacity, null, waits::noteRelease);
    this.pool = new MemoryPool(workers, capacity, driver.readsHostArrays());
    this.constants = new ConstantCache(driver, cacheLimit, pool, reclaimer, meters, onFreed);
    this.allocator = new Allocator(driver, capacity, workers, pool, constants, reclaimer);
  }

  /** The driver's description, with the user's limit applied. Safe on any thread. */
  public DeviceInfo info() {
    return limits.info;
  }

  /** Safe on any thread. */
  public MemoryUsage usage() {
    return new MemoryUsage(whole.used(), whole.peak(), pool.bytes(), constants.bytes());
  }

  /** An empty request, for memory that this account will own. Safe on any thread. */
  public MemoryRequest newRequest(Origin origin, @Nullable Account owner) {
    return new MemoryRequest(whole, readsHostArrays, origin, owner);
  }

  /** Refuses what would not fit even an empty device. Safe on any thread. */
  public void requirePossible(MemoryRequest request) {
    limits.requirePossible(request.peakBytes, request.largestBytes);
  }

  /** Waits for room. To withdraw, cancel the future. */
  public CompletableFuture<Void> admit(MemoryRequest request) {
    waits.add(request);
    return request.admitted;
  }

  /** Gives a job its memory and constants. Call it as soon as the job is admitted. */
  public CompletableFuture<Void> provide(MemoryRequest job) {
    job.created.forEach(allocation -> charge(allocation, job.owner(), requireNonNull(job.charged)));
    // Pinned first, or the job's own buffers could evict them.
    job.pinned = constants.pin(job.constants);
    return Futures.after(
        allocator.provide(job.created), () -> constants.upload(job.pinned, allocator::withRoom));
  }

  /** The memory of a constant that a running job has been provided with. */
  public Memory memoryOf(ConstantDefinition<?> constant) {
    return constants.memoryOf(constant);
  }

  /** Takes back all but what the job keeps, once the device has finished with it. */
  public void release(MemoryRequest job) {
    if (job.charged != null) {
      constants.unpin(job.pinned);
      for (Allocation allocation : job.created) {
        if (allocation.isScratch) {
          free(allocation);
        }
      }
      job.charged.releaseScratch(job.scratchBytes, job.copied);
    }
  }

  /** Call it once, when the device has finished with the allocation. It need not have memory. */
  public void free(Allocation allocation) {
    onFreed.accept(allocation);
    pool.put(allocation);
    allocation.refund.run();
  }

  /** An account that holds nothing yet, but can be {@linkplain #end ended}. Safe on any thread. */
  public Account newAccount(ContextView context, long peakBytes) {
    return new Account(accountOf(context), peakBytes);
  }

  /** The context for the body of this account's scope. Safe on any thread. */
  public Context enter(Account account, Context context) {
    return context.put(whole, account);
  }

  /** The account of the innermost scope on this device. Safe on any thread. */
  public @Nullable Account accountOf(ContextView context) {
    return Account.of(context, whole);
  }

  /** How many reservations are waiting or held. */
  public int reservations() {
    return reserving.size();
  }

  /** Ends when the account's peak is set aside, for the jobs inside its scope to take from. */
  public CompletableFuture<Void> reserve(Account account, Origin origin, boolean holdsLease) {
    if (account.ended) {
      return Futures.DONE; // Cancelled already, and nobody is listening.
    }
    MemoryRequest request = newRequest(origin, account);
    long bytes = account.peakBytes;
    request.reservedBytes = bytes;
    request.peakBytes = bytes;
    if (holdsLease) {
      request.noteLease(null);
    }
    requirePossible(request);
    reserving.add(account);
    account.admitted = admit(request);
    return account.admitted.thenRun(
        () -> {
          account.reservation = new MemoryBudget(bytes, request.charged, waits::noteRelease);
          holdings.count(account, bytes);
        });
  }

  /** Withdraws or gives back the account's reservation, if it has one. */
  public void end(Account account) {
    account.ended = true;
    reserving.remove(account);
    account.admitted.cancel(false);
    if (account.reservation != null) {
      holdings.count(account, -account.peakBytes);
      account.reservation.dissolve();
      account.reservation = null;
    }
  }

  /** Fails all that waits and ends all reservations, because the device is closing. */
  public void refuseAll(RuntimeException reason) {
    waits.failAll(reason);
    List.copyOf(reserving).forEach(this::end);
  }

  /** Frees the pool and all idle constants, and ends when the driver has them. */
  public CompletableFuture<Void> giveBackAll() {
    return allocator.giveBackAll();
  }

  private void charge(Allocation allocation, @Nullable Account owner, MemoryBudget budget) {
    long kept = allocation.isScratch ? 0 : allocation.bytes();
    allocator.count(allocation.bytes());
    holdings.count(owner, kept);
    allocation.refund =
        () -> {
          allocator.count(-allocation.bytes());
          holdings.count(owner, -kept);
          budget.release(kept, 0, 0);
        };
  }
}
