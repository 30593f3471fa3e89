package io.kernelflux.internal.runtime;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.runtime.Allocation.InFlight;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A lease on allocations that can be handed on in stream order.
 *
 * <p>A job whose last step is enqueued leaves the lease table early, and stays on its allocations
 * as work in flight. The next holder either enqueues behind it on the same lane, or waits until it
 * has finished. So a chain of jobs never waits for the host, and the device sees no overlap.
 */
final class Turn {
  private final Map<Allocation, Mode> claims;
  private final CompletableFuture<Void> granted;
  private final LeaseTable<Allocation>.Lease lease;

  Turn(Engine engine, LeaseTable<Allocation> table, Map<Allocation, Mode> claims, String holder) {
    this.claims = claims;
    // Through the queue, or a long line of jobs would become as deep a recursion.
    this.lease = table.request(claims, holder, () -> engine.thread.offer(this::grant));
    this.granted = lease.isHeld() ? Futures.DONE : new CompletableFuture<>();
  }

  /**
   * A user's turn, which is measured.
   *
   * @throws LeaseException if it would have to wait, and the user has asked not to
   */
  static Turn take(Engine engine, Nesting nesting, Map<Allocation, Mode> claims, String holder) {
    Turn turn = new Turn(engine, nesting.tableOn(engine), claims, holder);
    if (nesting.failsFast) {
      turn.requireNoConflict();
    }
    if (!turn.granted.isDone()) {
      long since = System.nanoTime();
      engine.meters.leaseWaits.incrementAndGet();
      engine.leaseWaits.watch(turn.granted, claims.keySet(), nesting);
      Futures.whenEnded(
          turn.granted, any -> engine.meters.leaseWaitNanos.addAndGet(System.nanoTime() - since));
    }
    return turn;
  }

  CompletableFuture<Void> granted() {
    return granted;
  }

  /** The one lane that all conflicting work in flight is on, or null if there is no such lane. */
  @Nullable Lane laneToFollow() {
    List<InFlight> predecessors = predecessors();
    Lane lane = predecessors.isEmpty() ? null : predecessors.get(0).lane();
    for (InFlight predecessor : predecessors) {
      if (predecessor.lane() != lane) {
        return null;
      }
    }
    return lane;
  }

  CompletableFuture<Void> predecessorsFinished() {
    List<InFlight> predecessors = predecessors();
    return predecessors.isEmpty()
        ? Futures.DONE
        : Futures.all(predecessors.stream().map(InFlight::finished).toList());
  }

  void handOn(InFlight job) {
    claims.forEach((allocation, mode) -> allocation.addInFlight(job, mode));
    lease.release();
  }

  void release() {
    lease.release();
  }

  private void grant() {
    granted.complete(null);
  }

  private void requireNoConflict() {
    List<InFlight> running = predecessors();
    String holder = running.isEmpty() ? lease.blocker() : running.get(0).name();
    if (holder != null) {
      lease.release();
      throw new LeaseException("A buffer is leased to " + holder + ", and this was not to wait.");
    }
  }

  private List<InFlight> predecessors() {
    List<InFlight> conflicts = new ArrayList<>(2);
    claims.forEach((allocation, mode) -> allocation.collectConflicts(mode, conflicts));
    return conflicts;
  }
}
