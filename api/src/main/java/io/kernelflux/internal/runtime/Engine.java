package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.DeviceThread;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The parts of one open device, and the closing of its buffers and of itself. */
final class Engine {
  final DeviceInfo info;
  final Limits limits;
  final Driver driver;
  final DeviceThread thread;
  final Lanes lanes;
  final Workers workers;
  final MemoryBudget budget;
  final ConstantCache constants;
  final Allocator allocator;
  final Standstill standstill;
  final MemoryWaits memoryWaits = new MemoryWaits(this);
  final Holdings holdings = new Holdings(this);
  final Forgotten forgotten = new Forgotten(this);
  final LeaseWaits leaseWaits = new LeaseWaits(this);
  final JobTimes jobTimes = new JobTimes();
  final Programs programs = new Programs(this);
  final Replays replays = new Replays();
  final Meters meters = new Meters();
  final LeaseTable<Allocation> leases = new LeaseTable<>();
  final Roster<Execution> executions = new Roster<>();
  final Set<Section> sections = new LinkedHashSet<>();
  final Set<Reservation> reservations = new LinkedHashSet<>();
  final Scope outermost = new Scope(null, null, false);
  private @Nullable CompletableFuture<Void> shutdown;

  Engine(Driver driver, DeviceOptions options) {
    this.driver = driver;
    this.limits = new Limits(driver.info(), options.memoryLimit());
    this.info = limits.info;
    this.standstill = new Standstill(this, options.standstillLimit());
    this.lanes = new Lanes(driver, this::fenceReached);
    this.thread = new DeviceThread("kernelflux-" + info.id(), lanes);
    this.workers = new Workers(driver, thread);
    this.budget = new MemoryBudget(info.memoryBytes(), memoryWaits::noteRelease);
    this.constants =
        new ConstantCache(this, options.constantCacheLimit().orElse(info.memoryBytes() / 2));
    this.allocator = new Allocator(driver, workers, constants, forgotten, info.memoryBytes());
    thread.execute(driver::bindThread);
    thread.start();
  }

  /**
   * Begins a job in the device thread's turn, or answers false because that thread has ended.
   *
   * <p>A job that is alone, as each of {@code a.then(b)} is, would spend most of its time being
   * passed between threads. Where the driver allows, the subscriber's thread begins it, and the
   * thread that reaches its fence ends it. Jobs in numbers do better with the device thread's help.
   */
  boolean begin(Runnable start) {
    boolean alone = driver.isFreeThreaded() && meters.queueDepth() == 1;
    return (alone && thread.standIn(start)) || thread.offer(start);
  }

  private void fenceReached() {
    boolean alone = driver.isFreeThreaded() && lanes.haveOneShortJob();
    if (!(alone && thread.standIn(() -> {}))) {
      thread.wake();
    }
  }

  void requireOpen() {
    if (shutdown != null) {
      throw closedError();
    }
  }

  IllegalStateException closedError() {
    return new IllegalStateException("Device \"" + info.id() + "\" is closed.");
  }

  /** Frees an allocation in its turn, once the jobs before it have finished. */
  CompletableFuture<Void> close(Allocation allocation, Nesting nesting) {
    if (allocation.freed) {
      return Futures.DONE;
    }
    allocation.closing = true;
    Section section = nesting.sectionOn(this);
    while (section != null && !section.holds(allocation)) {
      section = section.nesting.sectionOn(this);
    }
    Section holder = section;
    LeaseTable<Allocation> table = holder == null ? leases : holder.inner;
    Turn turn = new Turn(this, table, Map.of(allocation, Mode.EXCLUSIVE), "its closing");
    return turn.granted()
        .thenCompose(granted -> turn.predecessorsFinished())
        .thenRun(
            () -> {
              free(allocation);
              turn.release();
              if (holder != null) {
                holder.forget(allocation);
              }
            });
  }

  /** Closes a scope's buffers, and refuses it new ones. */
  CompletableFuture<Void> close(Scope scope, Nesting nesting) {
    List<CompletableFuture<Void>> closings = new ArrayList<>();
    for (Allocation allocation : scope.end()) {
      closings.add(close(allocation, nesting));
    }
    return Futures.all(closings);
  }

  /** Closes the device: ends its jobs, then gives everything back to the driver. */
  CompletableFuture<Void> shutDown() {
    if (shutdown != null) {
      return shutdown;
    }
    CompletableFuture<Void> ended = new CompletableFuture<>();
    shutdown = ended;
    List<Execution> running = executions.members();
    List<CompletableFuture<Void>> pending = new ArrayList<>();
    running.forEach(execution -> pending.add(execution.finished()));
    // All are told before any ends, or one would start in the room that another leaves.
    running.forEach(Execution::markStopping);
    memoryWaits.failAll(closedError());
    running.forEach(Execution::stop);
    List.copyOf(sections).forEach(Section::interrupt);
    List.copyOf(reservations).forEach(Reservation::end);
    pending.add(close(outermost, Nesting.NONE));
    Futures.whenEnded(
        Futures.all(pending)
            .thenCompose(idle -> allocator.giveBackAll())
            .thenCompose(freed -> programs.trimTo(0))
            .thenCompose(unloaded -> workers.run(driver::close)),
        failure -> {
          workers.dismiss();
          thread.shutDown();
          Futures.end(ended, failure);
        });
    return ended;
  }

  /** A cold publisher of an action on the device thread, which a cancel does not stop. */
  Mono<Void> perform(Function<Nesting, CompletableFuture<Void>> action) {
    return perform(action, false);
  }

  /** Like {@link #perform}, for an action that the device's own closing has done already. */
  Mono<Void> closing(Function<Nesting, CompletableFuture<Void>> action) {
    return perform(action, true);
  }

  private Mono<Void> perform(Function<Nesting, CompletableFuture<Void>> action, boolean isClosing) {
    return Mono.create(
        sink -> {
          Nesting nesting = Nesting.of(sink.contextView());
          Mailbox<Void> mailbox = Mailbox.of(sink);
          Runnable task =
              () -> Futures.whenEnded(Futures.attempt(() -> action.apply(nesting)), mailbox::end);
          if (!thread.offer(task)) {
            mailbox.end(isClosing ? null : closedError());
          }
        });
  }

  private void free(Allocation allocation) {
    allocation.freed = true;
    if (allocation.owner != null) {
      allocation.owner.forget(allocation);
    }
    if (allocation.memory != null) {
      replays.forget(allocation);
      allocator.free(allocation);
      allocation.refund(holdings);
    }
  }
}
