package io.kernelflux.internal.lease;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Standstill;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** Orders one device's operations, exclusive sections and closings by the resources they use. */
public final class Leasing {
  public static final ContextView FAIL_FAST = Context.of(Leasing.class, true);

  private final LeaseTable<Resource> outermost = new LeaseTable<>();
  private final Set<Section> sections = new LinkedHashSet<>();
  private final Executor deviceThread;
  private final Standstill standstill;
  private final Meters meters;
  private final LeaseWaits waits;

  public Leasing(Executor deviceThread, Standstill standstill, Meters meters) {
    this.deviceThread = deviceThread;
    this.standstill = standstill;
    this.meters = meters;
    this.waits = new LeaseWaits(standstill, sections);
  }

  /** Runs a user's code under a job's lease, so that a wait in it for that lease is detected. */
  public static void lend(Collection<? extends Resource> leased, Runnable borrower) {
    Callback.run(Context.of(LeaseWaits.BORROWED, leased), List.of(), borrower);
  }

  public boolean isInSection(ContextView context) {
    return sectionOf(context) != null;
  }

  /** Refuses existing resources that are closed, or that it could deadlock to wait for. */
  public void requireUsable(Origin origin, Collection<? extends Resource> resources) {
    Section own = sectionOf(origin.context());
    for (Resource resource : resources) {
      // A close from outside waits for the section like anything else.
      boolean held = own != null && own.holds(resource);
      if (resource.freed || (resource.closing && !held)) {
        throw resource.closedError();
      }
      requireNoDeadlock(origin, resource);
    }
  }

  /** Adds a new resource to the sections around the operation that makes it. */
  public void adopt(Origin origin, Resource resource) {
    Section own = sectionOf(origin.context());
    if (own != null) {
      own.adopt(resource);
    }
  }

  /**
   * Queues an operation: among the others of its section, if it is in one.
   *
   * @throws LeaseException if it would have to wait, and the user has asked not to
   */
  public Turn take(Origin origin, Map<Resource, Mode> claims, String holder) {
    Turn turn = turnIn(sectionOf(origin.context()), claims, holder);
    if (origin.context().hasKey(Leasing.class)) {
      turn.requireNoConflict();
    }
    if (!turn.granted().isDone()) {
      long since = System.nanoTime();
      meters.leaseWaits.incrementAndGet();
      waits.watch(turn.granted(), claims.keySet(), origin);
      Futures.whenEnded(
          turn.granted(), any -> meters.leaseWaitNanos.addAndGet(System.nanoTime() - since));
    }
    return turn;
  }

  /**
   * Refuses new operations on a resource, and runs {@code free} once the earlier ones have
   * finished, unless another closing has done so.
   *
   * @param from the section that the closing comes from, and so need not wait for
   */
  public CompletableFuture<Void> close(Resource resource, @Nullable Section from, Runnable free) {
    if (resource.freed) {
      return Futures.DONE;
    }
    resource.closing = true;
    Section holder = holderOf(resource, from);
    Turn turn = turnIn(holder, Map.of(resource, Mode.EXCLUSIVE), "its closing");
    return turn.granted()
        .thenCompose(granted -> turn.predecessorsFinished())
        .thenRun(
            () -> {
              if (!resource.freed) {
                resource.freed = true;
                free.run();
              }
              turn.release();
              if (holder != null) {
                holder.forget(resource);
              }
            });
  }

  /** Like {@link #close}, for a user who waits for it, and must be told of a deadlock. */
  public CompletableFuture<Void> closeFor(Origin origin, Resource resource, Runnable free) {
    if (!resource.freed) {
      requireNoDeadlock(origin, resource);
    }
    // A copy, since the closing goes on even if its subscriber is told not to wait.
    CompletableFuture<Void> closed = close(resource, Section.of(origin.context()), free).copy();
    waits.watch(closed, List.of(resource), origin);
    return closed;
  }

  /** A section that holds nothing yet, but can be {@linkplain #end ended}. Safe on any thread. */
  public Section newSection(ContextView context) {
    return new Section(Section.of(context), outermost, deviceThread);
  }

  /** How many sections are waiting or held. */
  public int sections() {
    return sections.size();
  }

  /** Ends when the section holds these resources. */
  public CompletableFuture<Void> begin(Section section, Origin origin, List<Resource> resources) {
    if (section.hasEnded()) {
      return Futures.DONE; // Cancelled already, and nobody is listening.
    }
    requireUsable(origin, resources);
    resources.forEach(resource -> section.claims.put(resource, Mode.EXCLUSIVE));
    section.turn = take(origin, section.claims, Section.NAME);
    sections.add(section);
    return section.turn.granted();
  }

  public CompletableFuture<Void> end(Section section) {
    sections.remove(section);
    standstill.noteMotion();
    return section.end();
  }

  /** Fails and ends every section, because the device is closing. */
  public void interruptSections(Supplier<RuntimeException> reason) {
    for (Section section : List.copyOf(sections)) {
      section.interrupt(reason.get());
      CompletableFuture<Void> unused = end(section);
    }
  }

  private void requireNoDeadlock(Origin origin, Resource resource) {
    Section own = sectionOf(origin.context());
    boolean safe =
        own == null
            ? Section.mayWaitFor(Section.of(origin.context()), resource)
            : own.holds(resource);
    if (!safe) {
      throw new LeaseException(
          "An exclusive section asked for a "
              + resource
              + " that it does not hold, which could deadlock."
              + " Name that buffer when the section begins.");
    }
  }

  private @Nullable Section sectionOf(ContextView context) {
    return Section.innermost(Section.of(context), outermost);
  }

  private @Nullable Section holderOf(Resource resource, @Nullable Section from) {
    Section section = Section.innermost(from, outermost);
    while (section != null && !section.holds(resource)) {
      section = section.outer();
    }
    return section;
  }

  private Turn turnIn(@Nullable Section section, Map<Resource, Mode> claims, String holder) {
    return new Turn(deviceThread, section == null ? outermost : section.inner, claims, holder);
  }
}
