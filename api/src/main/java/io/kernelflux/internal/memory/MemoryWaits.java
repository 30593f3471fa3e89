package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Standstill;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * The line for a device's memory. A request may pass older ones that do not fit, since those may be
 * waiting for it. It stays behind only one that will certainly be served: by the scratch of running
 * jobs or, if neither request holds anything, by the end of reservations. {@link Shortage} fails
 * those that wait in vain.
 */
final class MemoryWaits implements Standstill.Line {
  private final Executor deviceThread;
  private final Standstill standstill;
  private final Holdings holdings;
  private final Shortage shortage;
  private final Set<MemoryRequest> waiting = new LinkedHashSet<>();
  private boolean passDue;

  MemoryWaits(Executor deviceThread, Standstill standstill, Holdings holdings, Shortage shortage) {
    this.deviceThread = deviceThread;
    this.standstill = standstill;
    this.holdings = holdings;
    this.shortage = shortage;
  }

  /** Admits the request now or later, or fails it. */
  void add(MemoryRequest request) {
    long available = request.budget().available();
    boolean mayGo = waiting.isEmpty() && request.cost() <= available;
    if (request.peakBytes == 0 || (mayGo && holdings.rivalOf(request) == null)) {
      request.admit();
      return;
    }
    request.since = System.nanoTime();
    waiting.add(request);
    Futures.whenEnded(request.admitted, failure -> leave(request, failure != null));
    passSoon();
    standstill.reviewSoon(this);
  }

  void noteRelease() {
    standstill.noteMotion();
    passSoon();
  }

  void failAll(RuntimeException reason) {
    List.copyOf(waiting).forEach(request -> request.admitted.completeExceptionally(reason));
  }

  @Override
  public void review(long now) {
    if (waiting.isEmpty()) {
      return;
    }
    standstill.reviewSoon(this);
    waiting.forEach(request -> holdings.review(request, now));
    shortage.review(this::afterPass, now);
  }

  private List<MemoryRequest> afterPass() {
    pass();
    return new ArrayList<>(waiting);
  }

  private void leave(MemoryRequest request, boolean withdrawn) {
    waiting.remove(request);
    if (withdrawn) {
      passSoon();
    }
  }

  /** Through the queue, so that many changes cost one pass, and no pass begins inside another. */
  private void passSoon() {
    if (!passDue && !waiting.isEmpty()) {
      passDue = true;
      deviceThread.execute(this::pass);
    }
  }

  /** Admits, oldest first, every request that fits and need not stay behind another. */
  private void pass() {
    passDue = false;
    long now = System.nanoTime();
    Set<MemoryBudget> spokenFor = new HashSet<>(0);
    boolean newcomersWait = false;
    boolean lineMoved = false;
    for (MemoryRequest request : List.copyOf(waiting)) {
      if (lineMoved) {
        request.since = now;
      }
      MemoryBudget budget = request.budget();
      if (request.admitted.isDone()
          || spokenFor.contains(budget)
          || (newcomersWait && request.holdsNothing())) {
        continue;
      }
      long cost = request.cost();
      if (cost <= budget.available()) {
        lineMoved |= admitUnlessItYields(request, now);
      } else if (cost <= budget.room() + budget.reserved() && request.holdsNothing()) {
        newcomersWait = true;
      } else if (cost <= budget.room()) {
        spokenFor.add(budget);
      }
    }
  }

  private boolean admitUnlessItYields(MemoryRequest request, long now) {
    Account rival = holdings.rivalOf(request);
    if (rival == null) {
      if (request.yieldsTo != null) {
        // The time that it spent yielding does not make its scope a long-lived one.
        requireNonNull(request.owner()).growingSince = now;
      }
      request.admit();
    }
    request.yieldsTo = rival;
    return rival == null;
  }
}
