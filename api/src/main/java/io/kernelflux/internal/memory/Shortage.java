package io.kernelflux.internal.memory;

import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Standstill;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Fails the requests that neither running jobs nor other scopes will make room for. There are three
 * kinds, and none fails before a last search for lost buffers.
 *
 * <ul>
 *   <li>One that lacks more than other scopes hold gets a grace, in which a buffer may be closed.
 *   <li>One that other scopes could make room for waits until the standstill limit.
 *   <li>If those scopes all wait for memory themselves, the youngest fails after the grace.
 * </ul>
 */
final class Shortage {
  /** As long as the JDK gives a direct byte buffer. */
  static final long GRACE_NANOS = 500_000_000;

  private static final String DEADLOCK =
      " The scopes that hold the rest are waiting for memory too."
          + " Give using their peak bytes, and each will wait until it can have them all.";

  private final MemoryLimits limits;
  private final Holdings holdings;
  private final Standstill standstill;
  private final Reclaimer reclaimer;
  private boolean searching;

  Shortage(MemoryLimits limits, Holdings holdings, Standstill standstill, Reclaimer reclaimer) {
    this.limits = limits;
    this.holdings = holdings;
    this.standstill = standstill;
    this.reclaimer = reclaimer;
  }

  /**
   * Searches for lost buffers and fails requests, as is due.
   *
   * @param line admits what it can, and returns the rest, oldest first
   */
  void review(Supplier<List<MemoryRequest>> line, long now) {
    if (searching) {
      return;
    }
    Verdict verdict = new Verdict(line.get(), now);
    boolean isLastSearch = !verdict.overdue.isEmpty();
    if (isLastSearch || (verdict.mayNeedLostBuffers && reclaimer.isSearchCheap(now))) {
      searching = true;
      Futures.whenEnded(
          reclaimer.search(),
          never -> {
            searching = false;
            // Judged as of before the search, whose pause is no time in which to close a buffer.
            new Verdict(line.get(), now).overdue.forEach(this::fail);
          });
    }
  }

  private void fail(MemoryRequest request, String why) {
    request.admitted.completeExceptionally(
        limits.noRoom(request.cost(), request.budget().room(), why));
  }

  private static long heldBytes(Set<Account> scopes) {
    return scopes.stream().mapToLong(scope -> scope.heldBytes).sum();
  }

  private final class Verdict {
    /** The requests to fail, each with the end of its message. */
    final Map<MemoryRequest, String> overdue = new LinkedHashMap<>();

    boolean mayNeedLostBuffers;

    Verdict(List<MemoryRequest> line, long now) {
      Set<Account> heldUp = new HashSet<>();
      long leastShortfall = Long.MAX_VALUE;
      MemoryRequest youngestHolder = null;
      for (MemoryRequest request : line) {
        long shortfall = request.shortfall();
        if (shortfall <= 0) {
          continue;
        }
        Set<Account> own = request.heldUp();
        if (shortfall > holdings.bytes() - heldBytes(own)) {
          mayNeedLostBuffers = true;
          // While the device works, a consumer may be about to close the buffer that it works on.
          if (standstill.nanosSince(request.since, now) > GRACE_NANOS
              || now - request.since > standstill.limitNanos()) {
            overdue.put(request, "");
          }
          continue;
        }
        if (standstill.isOverLimit(request.since, now)) {
          overdue.put(request, " Another scope has the rest, and " + standstill.explanation());
        }
        // Waiting for other scopes is ordinary, and not worth a search until it drags on.
        mayNeedLostBuffers |=
            now - request.since > GRACE_NANOS && !reclaimer.hasSearchedSince(request.since);
        heldUp.addAll(own);
        leastShortfall = Math.min(leastShortfall, shortfall);
        youngestHolder = own.isEmpty() ? youngestHolder : request;
      }
      if (youngestHolder != null && leastShortfall > holdings.bytes() - heldBytes(heldUp)) {
        mayNeedLostBuffers = true;
        // One failure may free enough for the others.
        if (now - youngestHolder.since > GRACE_NANOS) {
          overdue.put(youngestHolder, DEADLOCK);
        }
      }
    }
  }
}
