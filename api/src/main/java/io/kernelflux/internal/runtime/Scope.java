package io.kernelflux.internal.runtime;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The allocations that are freed together when a scope ends. Outer scopes list them too. */
final class Scope {
  private final @Nullable Scope outer;
  private final Set<Allocation> allocations = new LinkedHashSet<>();
  private boolean ended;

  Scope(@Nullable Scope outer) {
    this.outer = outer;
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
    return List.copyOf(allocations);
  }
}
