package io.kernelflux.internal.memory;

import io.kernelflux.internal.threads.Standstill;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How much of the device's memory each scope holds, and which must wait so that others can finish.
 *
 * <p>A scope that has reserved nothing may ask for more at any time. If many such scopes filled the
 * device together, none could go on. So only the oldest may take them beyond half of the room that
 * they have. One that turns out to be long-lived loses that right, and its memory counts as gone.
 */
final class Holdings {
  private final Standstill standstill;

  /** Unreserved scopes that hold memory and are expected to end soon, oldest first. */
  private final Set<Account> growing = new LinkedHashSet<>();

  private long growingBytes;
  private long bytes;

  Holdings(Standstill standstill) {
    this.standstill = standstill;
  }

  /** At least what would come back if every scope ended: a reservation's buffers count twice. */
  long bytes() {
    return bytes;
  }

  /** Counts memory that a scope takes or, if negative, gives back. Null is the device itself. */
  void count(@Nullable Account scope, long change) {
    if (scope == null || change == 0) {
      return;
    }
    bytes += change;
    scope.heldBytes += change;
    if (scope.mayGrow) {
      growingBytes += change;
      if (scope.heldBytes == 0) {
        growing.remove(scope);
      } else if (growing.add(scope)) {
        scope.growingSince = System.nanoTime();
      }
    }
  }

  /** The older scope for which the request must leave room, if there is one. */
  @Nullable Account rivalOf(MemoryRequest request) {
    Account owner = request.owner();
    if (owner == null || !owner.mayGrow || request.budget().isReservation()) {
      return null;
    }
    long peers = growingBytes;
    for (Account around = owner.enclosing; around != null; around = around.enclosing) {
      peers -= around.mayGrow ? around.heldBytes : 0;
    }
    if (peers + request.keptBytes <= (peers + request.budget().room()) / 2) {
      return null;
    }
    // A scope inside an older one is as old as that, except among the others that are in it.
    Account shared = null;
    for (Account older : growing) {
      if (older == owner) {
        return null;
      }
      if (owner.liesIn(older)) {
        shared = older;
      } else if (shared == null || older.liesIn(shared)) {
        return older;
      }
    }
    return null;
  }

  /** Stops leaving room for a scope that is idle, or has lasted for the standstill limit. */
  void review(MemoryRequest request, long now) {
    Account rival = request.yieldsTo;
    if (rival != null
        && growing.contains(rival)
        && (standstill.nanosSince(request.since, now) > Shortage.GRACE_NANOS
            || now - rival.growingSince > standstill.limitNanos())) {
      growing.remove(rival);
      growingBytes -= rival.heldBytes;
      rival.mayGrow = false;
    }
  }
}
