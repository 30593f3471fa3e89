package io.kernelflux.internal.runtime;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Memory set aside for a scope, from which the jobs inside it take theirs. */
final class Reservation {
  private final Engine engine;
  private final Nesting nesting;
  private final long bytes;
  private CompletableFuture<Void> admitted = Futures.DONE;
  private MemoryBudget source;
  private @Nullable MemoryBudget budget;
  private boolean ended;

  Reservation(Engine engine, Nesting nesting, long bytes) {
    this.engine = engine;
    this.nesting = nesting;
    this.bytes = bytes;
    this.source = engine.budget;
  }

  /** Ends when the memory is set aside. */
  CompletableFuture<Void> begin() {
    engine.requireOpen();
    if (ended) {
      return Futures.DONE; // Cancelled already, and nobody is listening.
    }
    engine.budget.requirePossible(bytes, 0);
    engine.reservations.add(this);
    source = nesting.budgetFor(engine, bytes);
    admitted =
        source.reserve(new MemoryBudget.Amount(0, 0, bytes), List.of(), nesting.holdsNothing());
    return admitted.thenRun(() -> budget = source.carveOut(bytes));
  }

  void end() {
    ended = true;
    engine.reservations.remove(this);
    if (admitted.cancel(false)) {
      source.admit();
    }
    if (budget != null) {
      budget.dissolve();
      budget = null;
    }
  }

  /** Ends it because its device is closing, after which its scope could not. */
  void interrupt() {
    if (budget != null) {
      budget.failWaiting(engine.closedError());
    }
    end();
  }

  /** The budget of the innermost reservation on that device. Call it on that device's thread. */
  @Nullable MemoryBudget budgetOn(Engine wanted) {
    if (engine == wanted && budget != null) {
      return budget;
    }
    return nesting.reservation == null ? null : nesting.reservation.budgetOn(wanted);
  }
}
