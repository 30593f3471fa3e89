package io.kernelflux.internal.runtime;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.threads.Callback;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** What an operation's Reactor context says about the leases and memory that are held around it. */
public final class Nesting {
  public static final ContextView FAIL_FAST = Context.of(Nesting.class, true);

  static final Nesting NONE = new Nesting(false, null, null, List.of());

  final boolean failsFast;
  final @Nullable Section section;
  final @Nullable Reservation reservation;

  /** The calls into a user's code that the operation was subscribed from, and that may await it. */
  final List<Callback> callers;

  private Nesting(
      boolean failsFast,
      @Nullable Section section,
      @Nullable Reservation reservation,
      List<Callback> callers) {
    this.callers = callers;
    this.failsFast = failsFast;
    this.section = section;
    this.reservation = reservation;
  }

  static Nesting of(ContextView context) {
    List<Callback> callers = Callback.current();
    if (context.isEmpty() && callers.isEmpty()) {
      return NONE;
    }
    return new Nesting(
        context.hasKey(Nesting.class),
        context.getOrDefault(Section.class, null),
        context.getOrDefault(Reservation.class, null),
        callers);
  }

  static Nesting inside(@Nullable Section section) {
    return new Nesting(false, section, null, List.of());
  }

  boolean holdsAnythingOn(Engine engine) {
    return sectionOn(engine) != null || scopeOn(engine) != null;
  }

  boolean isInside(Section wanted) {
    return section != null && (section == wanted || section.nesting.isInside(wanted));
  }

  /** The innermost scope on this device. */
  @Nullable Scope scopeOn(Engine engine) {
    return reservation == null ? null : reservation.scopeOn(engine);
  }

  /** The innermost exclusive section on this device that has not ended. */
  @Nullable Section sectionOn(Engine engine) {
    Section found = section;
    while (found != null && (found.engine != engine || found.hasEnded())) {
      found = found.nesting.section;
    }
    return found;
  }

  /** Where the operation queues: among the others of its section, if it is in one. */
  LeaseTable<Allocation> tableOn(Engine engine) {
    Section own = sectionOn(engine);
    return own == null ? engine.leases : own.inner;
  }

  /**
   * Refuses buffers that the operation may not ask for.
   *
   * @param older buffers that existed before the operation
   */
  void requireUsable(Engine engine, Collection<Allocation> older) {
    Section own = sectionOn(engine);
    for (Allocation allocation : older) {
      // A close from outside waits for the section like anything else.
      boolean held = own != null && own.holds(allocation);
      if (allocation.freed || (allocation.closing && !held)) {
        throw allocation.closedError();
      }
      requireNoDeadlock(engine, allocation);
    }
  }

  void requireNoDeadlock(Engine engine, Allocation allocation) {
    Section own = sectionOn(engine);
    if (own == null ? !isSafeToWaitFor(allocation) : !own.holds(allocation)) {
      throw new LeaseException(
          "An exclusive section asked for a "
              + allocation
              + " that it does not hold, which could deadlock."
              + " Name that buffer when the section begins.");
    }
  }

  /** The budget that so many bytes come from: the enclosing reservation, if it can give them. */
  MemoryBudget budgetFor(Engine engine, long bytes) {
    MemoryBudget own = reservation == null ? null : reservation.budgetOn(engine);
    return own != null && bytes <= own.room() ? own : engine.budget;
  }

  /** Outside of sections, any buffer; inside, only one that was made there. */
  private boolean isSafeToWaitFor(Allocation allocation) {
    Section open = section;
    while (open != null && open.hasEnded()) {
      open = open.nesting.section;
    }
    for (Section born = allocation.bornIn; born != null; born = born.nesting.section) {
      if (born == open) {
        return true;
      }
    }
    return open == null;
  }
}
