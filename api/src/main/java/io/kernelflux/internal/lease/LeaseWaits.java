package io.kernelflux.internal.lease;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Standstill;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Fails waits for a lease that will never end. Jobs cannot deadlock each other, but a user's code
 * can hold a lease, as an exclusive section or a borrower, and wait for an operation that needs it.
 */
final class LeaseWaits implements Standstill.Line {
  /** The key, in the context of a borrower's call, of the resources that it holds. */
  static final Object BORROWED = new Object();

  private static final class Wait {
    final CompletableFuture<Void> ended;
    final Collection<Resource> wanted;
    final Origin origin;
    final long since = System.nanoTime();

    /** A caller may park for a moment, on a lock, so one sighting is no proof. */
    boolean callerWasParked;

    Wait(CompletableFuture<Void> ended, Collection<Resource> wanted, Origin origin) {
      this.ended = ended;
      this.wanted = wanted;
      this.origin = origin;
    }
  }

  private final Standstill standstill;
  private final Set<Section> sections;
  private final Set<Wait> waits = new LinkedHashSet<>();

  /** Reads the device's live set of sections. */
  LeaseWaits(Standstill standstill, Set<Section> sections) {
    this.standstill = standstill;
    this.sections = sections;
  }

  /** Fails the future if it turns out to wait for these resources in vain. */
  void watch(CompletableFuture<Void> ended, Collection<Resource> wanted, Origin origin) {
    if (!ended.isDone() && !(sections.isEmpty() && origin.callers().isEmpty())) {
      Wait wait = new Wait(ended, wanted, origin);
      waits.add(wait);
      Futures.whenEnded(ended, any -> waits.remove(wait));
      standstill.reviewSoon(this);
    }
  }

  @Override
  public void review(long now) {
    List<Section> held = sections.stream().filter(Section::isHeld).toList();
    for (Wait wait : List.copyOf(waits)) {
      String holder = parkedHolder(wait);
      boolean isStuck = holder != null && wait.callerWasParked;
      if (isStuck && wait.origin.isAwaited()) {
        fail(
            wait,
            holder
                + " that holds its buffer is blocked on it, so it could never run. Make it a part of"
                + " the same chain, with then or flatMap, in place of block() or join().");
      } else if (isStuck && now - wait.since > standstill.limitNanos()) {
        fail(
            wait,
            holder
                + " that holds its buffer has subscribed it, and is still blocked. If that is on"
                + " something else, raise DeviceOptions.withStandstillLimit.");
      } else if (standstill.isOverLimit(wait.since, now)
          && held.stream().anyMatch(section -> keepsOut(section, wait))) {
        fail(wait, "an exclusive section holds its buffer, and " + standstill.explanation());
      } else {
        wait.callerWasParked = holder != null;
        standstill.reviewSoon(this);
      }
    }
  }

  /** What holds the lease around a call that subscribed the operation, and is now parked. */
  private @Nullable String parkedHolder(Wait wait) {
    for (Callback caller : wait.origin.callers()) {
      if (!caller.isParked()) {
        continue;
      }
      Collection<?> borrowed = caller.context().getOrDefault(BORROWED, null);
      if (borrowed != null && wait.wanted.stream().anyMatch(borrowed::contains)) {
        return "the borrower";
      }
      for (Section around = Section.of(caller.context()); around != null; around = around.around) {
        if (sections.contains(around) && keepsOut(around, wait)) {
          return "the exclusive section";
        }
      }
    }
    return null;
  }

  private static boolean keepsOut(Section section, Wait wait) {
    return section.isHeld()
        && !Section.isWithin(Section.of(wait.origin.context()), section)
        && wait.wanted.stream().anyMatch(section::holds);
  }

  private static void fail(Wait wait, String reason) {
    wait.ended.completeExceptionally(new LeaseException("The operation gave up: " + reason));
  }
}
