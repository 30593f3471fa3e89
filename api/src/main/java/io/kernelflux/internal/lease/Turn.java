package io.kernelflux.internal.lease;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.threads.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * A place in the order of the operations on some resources: a lease that can be handed on early.
 *
 * <p>A job whose last step is enqueued leaves the lease table, and stays on its resources as work
 * in flight. The next holder either enqueues behind it on the same stream, or waits until it has
 * finished. So a chain of jobs never waits for the host, and the device sees no overlap.
 */
public final class Turn {
  public static final int NO_STREAM = -1;

  private final Map<Resource, Mode> claims;
  private final String holder;
  private final CompletableFuture<Void> granted;
  private final LeaseTable<Resource>.Lease lease;

  Turn(
      Executor deviceThread,
      LeaseTable<Resource> table,
      Map<Resource, Mode> claims,
      String holder) {
    this.claims = claims;
    this.holder = holder;
    // Through the thread's queue, or a long line of jobs would become as deep a recursion.
    this.lease = table.request(claims, holder, () -> deviceThread.execute(this::grant));
    this.granted = lease.isHeld() ? Futures.DONE : new CompletableFuture<>();
  }

  /** Ends when the lease is held. Work in flight may still use the resources then. */
  public CompletableFuture<Void> granted() {
    return granted;
  }

  /** The one stream that all conflicting work in flight is on, or else {@link #NO_STREAM}. */
  public int streamToFollow() {
    List<InFlight> predecessors = predecessors();
    int stream = predecessors.isEmpty() ? NO_STREAM : predecessors.get(0).stream();
    for (InFlight predecessor : predecessors) {
      if (predecessor.stream() != stream) {
        return NO_STREAM;
      }
    }
    return stream;
  }

  public CompletableFuture<Void> predecessorsFinished() {
    List<InFlight> predecessors = predecessors();
    return predecessors.isEmpty()
        ? Futures.DONE
        : Futures.all(predecessors.stream().map(InFlight::finished).toList());
  }

  /** Releases the lease of a job that is enqueued on this stream, and has not yet finished. */
  public void handOn(int stream, CompletableFuture<Void> finished) {
    InFlight job = new InFlight(holder, stream, finished);
    claims.forEach((resource, mode) -> resource.addInFlight(job, mode));
    lease.release();
  }

  public void release() {
    lease.release();
  }

  /** Gives the turn up, and throws, if it would have to wait. */
  void requireNoConflict() {
    List<InFlight> running = predecessors();
    String blocker = running.isEmpty() ? lease.blocker() : running.get(0).name();
    if (blocker != null) {
      lease.release();
      throw new LeaseException("A buffer is leased to " + blocker + ", and this was not to wait.");
    }
  }

  private void grant() {
    granted.complete(null);
  }

  private List<InFlight> predecessors() {
    List<InFlight> conflicts = new ArrayList<>(0);
    claims.forEach((resource, mode) -> resource.collectConflicts(mode, conflicts));
    return conflicts;
  }
}
