package io.kernelflux.internal.lease;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Readers-writer leases on many resources, first come first served, with no waiting thread. Not
 * thread-safe: a device's thread owns its table.
 *
 * <p>A lease joins the lines of all its resources in one step, so all lines agree on the order of
 * any two leases, and a cycle of waiting cannot form.
 *
 * @param <R> resources, compared by identity
 */
public final class LeaseTable<R> {
  private final IdentityHashMap<R, Line> lines = new IdentityHashMap<>();

  /** A lease that has been alone since it began. Most end so, and never need lines. */
  private @Nullable Lease sole;

  /**
   * Queues a lease on all these resources together.
   *
   * @param holder what {@link Lease#blocker} calls it
   * @param onGrant runs within the {@link Lease#release} that lets the lease through, unless it is
   *     {@linkplain Lease#isHeld held} from the start
   */
  public Lease request(Map<R, Mode> claims, String holder, Runnable onGrant) {
    Lease lease = new Lease(claims, holder, onGrant);
    if (isEmpty()) {
      sole = lease;
      lease.missing = 0;
      return lease;
    }
    if (sole != null) {
      sole.missing = sole.claims.size();
      joinLines(sole);
      sole = null;
    }
    joinLines(lease);
    return lease;
  }

  /** Whether no lease is held or waiting. */
  public boolean isEmpty() {
    return sole == null && lines.isEmpty();
  }

  private void joinLines(Lease lease) {
    lease.claims.forEach(
        (resource, mode) -> {
          Line line = lines.computeIfAbsent(resource, unused -> new Line());
          if (line.waiting.isEmpty() && line.admits(mode)) {
            line.admit(lease, mode);
          } else {
            line.waiting.add(lease);
          }
        });
  }

  /** A place in the table: waiting, then held, then released. */
  public final class Lease {
    private final Map<R, Mode> claims;
    private final String holder;
    private final Runnable onGrant;
    private int missing;
    private boolean released;

    private Lease(Map<R, Mode> claims, String holder, Runnable onGrant) {
      this.holder = holder;
      this.claims = claims;
      this.onGrant = onGrant;
      this.missing = claims.size();
    }

    public boolean isHeld() {
      return missing == 0 && !released;
    }

    /** The holder of a resource that this lease waits for, or null if it does not wait. */
    public @Nullable String blocker() {
      for (R resource : claims.keySet()) {
        Line line = lines.get(resource);
        if (line != null && line.waiting.contains(this)) {
          return line.holders.iterator().next().holder;
        }
      }
      return null;
    }

    /** Ends the lease, or withdraws it if it still waits. A second release does nothing. */
    public void release() {
      if (released) {
        return;
      }
      released = true;
      if (sole == this) {
        sole = null;
        return;
      }
      List<Lease> granted = new ArrayList<>();
      for (R resource : claims.keySet()) {
        Line line = requireNonNull(lines.get(resource));
        if (!line.holders.remove(this)) {
          line.waiting.remove(this);
        }
        line.advance(resource, granted);
        if (line.holders.isEmpty()) {
          lines.remove(resource);
        }
      }
      // Only now is the table consistent for whatever the callbacks do.
      granted.forEach(lease -> lease.onGrant.run());
    }
  }

  /** One resource's holders, and those that wait behind them. */
  private final class Line {
    final Set<Lease> holders = new LinkedHashSet<>(2);
    final Set<Lease> waiting = new LinkedHashSet<>(2);
    Mode held = Mode.SHARED;

    boolean admits(Mode mode) {
      return holders.isEmpty() || (held == Mode.SHARED && mode == Mode.SHARED);
    }

    void admit(Lease lease, Mode mode) {
      holders.add(lease);
      held = mode;
      lease.missing--;
    }

    void advance(R resource, List<Lease> granted) {
      for (Iterator<Lease> queue = waiting.iterator(); queue.hasNext(); ) {
        Lease next = queue.next();
        Mode mode = requireNonNull(next.claims.get(resource));
        if (!admits(mode)) {
          return;
        }
        queue.remove();
        admit(next, mode);
        if (next.missing == 0) {
          granted.add(next);
        }
      }
    }
  }
}
