package io.kernelflux.internal.memory;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.MemoryUsage;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.memory.MemoryBudget.Amount;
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
  private final Driver driver;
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
    this.driver = driver;
    this.onFreed = onFreed;
    this.limits = new MemoryLimits(driver.info(), options.memoryLimit());
    long capacity = limits.info.memoryBytes();
    long cacheLimit = options.constantCacheLimit().orElse(capacity / 2);
    this.holdings = new Holdings(standstill);
    Shortage shortage = new Shortage(limits, holdings, standstill, reclaimer);
    this.waits = new MemoryWaits(deviceThread, standstill, holdings, shortage);
    this.whole = new MemoryBudget(capacity, waits::noteRelease);
    this.pool = new MemoryPool(workers, capacity);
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

  /** An empty list of what a job needs. Safe on any thread. */
  public Supplies newSupplies() {
    return new Supplies(limits, driver);
  }

  /** Waits for room, and charges the budget. To withdraw, cancel the future. */
  public CompletableFuture<Void> admit(Supplies job, Requester requester) {
    Amount amount = new Amount(Supplies.bytes(job.kept), Supplies.bytes(job.scratch), 0);
    Account owner = requester.owner();
    return request(
        requester,
        amount,
        job.copied,
        budget -> {
          job.budget = budget;
          job.kept.forEach(allocation -> charge(allocation, owner, budget));
        });
  }

  /** Gives an admitted job its memory and constants. */
  public CompletableFuture<Void> provide(Supplies job) {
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
  public void release(Supplies job) {
    if (job.budget != null) {
      constants.unpin(job.pinned);
      job.scratch.forEach(this::free);
      job.budget.release(new Amount(0, Supplies.bytes(job.scratch), 0), job.copied);
    }
  }

  /** Call it once, when the device has finished with the allocation. It need not have memory. */
  public void free(Allocation allocation) {
    onFreed.accept(allocation);
    allocator.free(allocation);
    allocation.refund.run();
  }

  /** An account that holds nothing yet, but can be {@linkplain #end ended}. Safe on any thread. */
  public Account newAccount(ContextView context, long peakBytes) {
    return new Account(accountOf(context), peakBytes);
  }

  /** The context for the body of this account's scope. Safe on any thread. */
  public Context enter(Account account, Context context) {
    return context.put(this, account);
  }

  /** The account of the innermost scope on this device. Safe on any thread. */
  public @Nullable Account accountOf(ContextView context) {
    return context.getOrDefault(this, null);
  }

  /** How many reservations are waiting or held. */
  public int reservations() {
    return reserving.size();
  }

  /** Ends when the account's peak is set aside, for the jobs inside its scope to take from. */
  public CompletableFuture<Void> reserve(Account account, Origin origin, boolean holdsLeases) {
    if (account.ended) {
      return Futures.DONE; // Cancelled already, and nobody is listening.
    }
    limits.requirePossible(account.peakBytes, 0);
    reserving.add(account);
    account.admitted =
        request(
            new Requester(origin, account, List.of(), holdsLeases),
            new Amount(0, 0, account.peakBytes),
            List.of(),
            budget -> {
              account.reservation = budget.carveOut(account.peakBytes);
              holdings.count(account, account.peakBytes);
            });
    return account.admitted;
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

  private CompletableFuture<Void> request(
      Requester requester,
      Amount amount,
      List<ConstantDefinition<?>> copied,
      Consumer<MemoryBudget> onAdmitted) {
    MemoryRequest request =
        new MemoryRequest(whole, this::accountOf, requester, amount, copied, onAdmitted);
    waits.add(request);
    return request.admitted;
  }

  private void charge(Allocation allocation, @Nullable Account owner, MemoryBudget budget) {
    holdings.count(owner, allocation.bytes());
    allocation.refund =
        () -> {
          holdings.count(owner, -allocation.bytes());
          budget.release(new Amount(allocation.bytes(), 0, 0));
        };
  }
}
