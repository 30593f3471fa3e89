package io.kernelflux.internal.runtime;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.threads.Callback;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Fails waits for a lease that will never end. Jobs cannot deadlock each other, but a user's code
 * can hold a lease, in an exclusive section or a borrowing, and wait for an operation that needs
 * it.
 */
final class LeaseWaits {
  private static final class Wait {
    final CompletableFuture<Void> ended;
    final Collection<Allocation> wanted;
    final Nesting nesting;
    final long since = System.nanoTime();

    /** A caller may park for a moment, on a lock, so one sighting is no proof. */
    boolean callerWasParked;

    Wait(CompletableFuture<Void> ended, Collection<Allocation> wanted, Nesting nesting) {
      this.ended = ended;
      this.wanted = wanted;
      this.nesting = nesting;
    }
  }

  private final Engine engine;
  private final Roster<Wait> waits = new Roster<>();

  LeaseWaits(Engine engine) {
    this.engine = engine;
  }

  /** Fails the future if it turns out to wait for these allocations in vain. */
  void watch(CompletableFuture<Void> ended, Collection<Allocation> wanted, Nesting nesting) {
    if (!ended.isDone() && !(engine.sections.isEmpty() && nesting.callers.isEmpty())) {
      Roster<Wait>.Place place = waits.join(new Wait(ended, wanted, nesting));
      Futures.whenEnded(ended, any -> place.leave());
      engine.standstill.reviewSoon();
    }
  }

  void review(long now) {
    List<Section> holding = new ArrayList<>(engine.sections);
    holding.removeIf(section -> !section.isHeld());
    for (Wait wait : waits.members()) {
      String holder = parkedHolder(wait);
      if (holder != null && wait.callerWasParked) {
        fail(
            wait,
            "%s that holds its buffer is blocked on it, so it could never run. Make it a part of the"
                    .formatted(holder)
                + " same chain, with then or flatMap, in place of block() or join().");
      } else if (engine.standstill.nanosSince(wait.since, now) > engine.standstill.limitNanos
          && holding.stream().anyMatch(section -> keepsOut(section, wait))) {
        fail(wait, "an exclusive section holds its buffer, and " + engine.standstill.explanation());
      } else {
        wait.callerWasParked = holder != null;
        engine.standstill.reviewSoon();
      }
    }
  }

  /** What holds the lease around a call that subscribed the operation, and now waits. */
  private @Nullable String parkedHolder(Wait wait) {
    for (Callback caller : wait.nesting.callers) {
      if (!caller.isParked()) {
        continue;
      }
      Borrowing borrowing = caller.context().getOrDefault(Borrowing.class, null);
      if (borrowing != null && wait.wanted.stream().anyMatch(borrowing::holds)) {
        return "the borrower";
      }
      Section section = Nesting.of(caller.context()).sectionOn(engine);
      for (; section != null; section = section.nesting.sectionOn(engine)) {
        if (keepsOut(section, wait)) {
          return "the exclusive section";
        }
      }
    }
    return null;
  }

  private static boolean keepsOut(Section section, Wait wait) {
    return section.isHeld()
        && !wait.nesting.isInside(section)
        && wait.wanted.stream().anyMatch(section::holds);
  }

  private static void fail(Wait wait, String reason) {
    wait.ended.completeExceptionally(new LeaseException("The operation gave up: " + reason));
  }
}
