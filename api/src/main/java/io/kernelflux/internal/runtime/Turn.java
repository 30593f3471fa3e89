package io.kernelflux.internal.runtime;

import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.runtime.Allocation.InFlight;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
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
  private final CompletableFuture<Void> granted = new CompletableFuture<>();
  private final LeaseTable<Allocation>.Lease lease;

  Turn(LeaseTable<Allocation> table, Map<Allocation, Mode> claims, Executor deviceThread) {
    this.claims = claims;
    // Through the queue, or a long line of jobs would become as deep a recursion.
    this.lease = table.request(claims, () -> deviceThread.execute(() -> granted.complete(null)));
    if (lease.isHeld()) {
      granted.complete(null);
    }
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

  private List<InFlight> predecessors() {
    List<InFlight> conflicts = new ArrayList<>();
    claims.forEach((allocation, mode) -> allocation.collectConflicts(mode, conflicts));
    return conflicts;
  }
}
