package io.kernelflux.internal.runtime;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The line for a device's memory. A request keeps later ones back only while it waits for memory
 * that is due whatever they do: running jobs' scratch, or reservations if neither holds anything.
 * {@link Shortage} fails those that wait in vain.
 */
final class MemoryWaits {
  private final Engine engine;
  private final Shortage shortage;
  private final Set<MemoryRequest> waiting = new LinkedHashSet<>();
  private boolean passDue;

  MemoryWaits(Engine engine) {
    this.engine = engine;
    this.shortage = new Shortage(engine);
  }

  /** Admits the request now or later, or fails it. */
  void add(MemoryRequest request) {
    long available = request.chooseBudget().available();
    boolean mayGo = waiting.isEmpty() && request.cost() <= available;
    if (request.peakBytes == 0 || (mayGo && engine.holdings.rivalOf(request) == null)) {
      request.admit();
      return;
    }
    request.since = System.nanoTime();
    waiting.add(request);
    Futures.whenEnded(request.admitted, failure -> leave(request, failure != null));
    passSoon();
    engine.standstill.reviewSoon();
  }

  void noteRelease() {
    engine.standstill.noteMotion();
    passSoon();
  }

  void failAll(RuntimeException reason) {
    List.copyOf(waiting).forEach(request -> request.admitted.completeExceptionally(reason));
  }

  void review(long now) {
    if (waiting.isEmpty()) {
      return;
    }
    engine.standstill.reviewSoon();
    waiting.forEach(request -> engine.holdings.review(request, now));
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
      passDue = engine.thread.offer(this::pass);
    }
  }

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
      MemoryBudget budget = request.chooseBudget();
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
    Scope rival = engine.holdings.rivalOf(request);
    if (rival == null) {
      if (request.yieldsTo != null && request.owner != null) {
        request.owner.growingSince = now;
      }
      request.admit();
    }
    request.yieldsTo = rival;
    return rival == null;
  }
}
