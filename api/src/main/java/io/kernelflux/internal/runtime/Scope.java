package io.kernelflux.internal.runtime;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The allocations that are freed together when a scope ends. Outer scopes list them too. */
final class Scope {
  /** The scope of the same device in whose body it began. */
  final @Nullable Scope enclosing;

  // Kept by Holdings.
  long heldBytes;
  boolean mayGrow;
  long growingSince;

  private final @Nullable Scope outer;
  private final Set<Allocation> allocations = new LinkedHashSet<>();
  private boolean ended;

  Scope(@Nullable Scope outer, @Nullable Scope enclosing, boolean mayGrow) {
    this.outer = outer;
    this.enclosing = enclosing;
    this.mayGrow = mayGrow;
  }

  boolean liesIn(Scope other) {
    return enclosing != null && (enclosing == other || enclosing.liesIn(other));
  }

  List<Allocation> allocations() {
    return List.copyOf(allocations);
  }

  void adopt(Allocation allocation) {
    if (ended) {
      throw new IllegalStateException("The scope has ended, so it cannot own a new buffer.");
    }
    allocations.add(allocation);
    if (outer != null) {
      outer.adopt(allocation);
    }
  }

  void forget(Allocation allocation) {
    allocations.remove(allocation);
    if (outer != null) {
      outer.forget(allocation);
    }
  }

  /** Refuses new allocations, and returns those that are not yet freed. */
  List<Allocation> end() {
    ended = true;
    return allocations();
  }
}
