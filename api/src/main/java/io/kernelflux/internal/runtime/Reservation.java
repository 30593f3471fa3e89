package io.kernelflux.internal.runtime;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Memory set aside for a scope, from which the jobs inside it take theirs. */
final class Reservation {
  private final Engine engine;
  private final Nesting nesting;
  private final Scope scope;
  private final long bytes;
  private @Nullable MemoryRequest request;
  private @Nullable MemoryBudget budget;
  private boolean ended;

  Reservation(Engine engine, Nesting nesting, Scope scope, long bytes) {
    this.engine = engine;
    this.nesting = nesting;
    this.scope = scope;
    this.bytes = bytes;
  }

  /** Ends when the memory is set aside. */
  CompletableFuture<Void> begin() {
    engine.requireOpen();
    if (ended) {
      return Futures.DONE; // Cancelled already, and nobody is listening.
    }
    engine.limits.requirePossible(bytes, 0);
    engine.limits.requirePlaceBeside(engine.reservations.size(), "reserving scopes");
    engine.reservations.add(this);
    MemoryBudget.Amount amount = new MemoryBudget.Amount(0, 0, bytes);
    MemoryRequest asked = new MemoryRequest(engine, nesting, scope, amount, List.of(), List.of());
    request = asked;
    engine.memoryWaits.add(asked);
    return asked.admitted.thenRun(
        () -> {
          budget = asked.budget().carveOut(bytes);
          engine.holdings.count(scope, bytes);
        });
  }

  void end() {
    ended = true;
    engine.reservations.remove(this);
    if (request == null) {
      return;
    }
    request.admitted.cancel(false);
    if (budget != null) {
      engine.holdings.count(scope, -bytes);
      budget.dissolve();
      budget = null;
    }
  }

  /** The innermost scope on that device. */
  @Nullable Scope scopeOn(Engine wanted) {
    return engine == wanted ? scope : nesting.scopeOn(wanted);
  }

  /** The budget of the innermost reservation on that device. Call it on that device's thread. */
  @Nullable MemoryBudget budgetOn(Engine wanted) {
    if (engine == wanted && budget != null) {
      return budget;
    }
    return nesting.reservation == null ? null : nesting.reservation.budgetOn(wanted);
  }
}
