package io.kernelflux.internal.runtime;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.threads.Callback;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a job or a reservation asks of the device's memory, and what it holds up meanwhile. */
final class MemoryRequest {
  final MemoryBudget.Amount amount;

  /** The scope that will own the memory, or null if it is all scratch. */
  final @Nullable Scope owner;

  /** The amount and all of its constants. */
  final long peakBytes;

  /** Cancel it to withdraw. */
  final CompletableFuture<Void> admitted = new CompletableFuture<>();

  /** When it began to wait, or when the line ahead of it last moved. */
  long since;

  /** The scope for whose sake it waits, although it would fit. */
  @Nullable Scope yieldsTo;

  private final Engine engine;
  private final Nesting nesting;
  private final List<ConstantDefinition<?>> constants;
  private final List<Allocation> leased;
  private MemoryBudget budget;

  /**
   * Makes a request.
   *
   * @param leased the older buffers that the job holds while it waits
   */
  MemoryRequest(
      Engine engine,
      Nesting nesting,
      @Nullable Scope owner,
      MemoryBudget.Amount amount,
      List<ConstantDefinition<?>> constants,
      List<Allocation> leased) {
    this.engine = engine;
    this.nesting = nesting;
    this.owner = owner;
    this.amount = amount;
    this.constants = constants;
    this.leased = leased;
    this.budget = engine.budget;
    long bytes = amount.bytes();
    for (ConstantDefinition<?> constant : constants) {
      bytes += constant.bytes();
    }
    this.peakBytes = bytes;
  }

  /** Picks the enclosing reservation if that can give the memory, and else the whole device. */
  MemoryBudget chooseBudget() {
    budget = nesting.budgetFor(engine, peakBytes);
    return budget;
  }

  /** The budget that was last chosen. */
  MemoryBudget budget() {
    return budget;
  }

  long cost() {
    return budget.cost(amount, constants);
  }

  /** How much it lacks even when the running jobs have ended. */
  long shortfall() {
    MemoryBudget reserved = nesting.budgetFor(engine, 0);
    return Math.min(
        chooseBudget().cost(amount, constants) - budget.room(),
        reserved == engine.budget ? Long.MAX_VALUE : peakBytes - reserved.room());
  }

  void admit() {
    budget.take(amount, constants);
    admitted.complete(null);
  }

  /** Whether it holds no lease and no memory, so that no other request can be waiting for it. */
  boolean holdsNothing() {
    return leased.isEmpty() && nesting.section == null && heldUp().isEmpty();
  }

  /** The scopes that hold memory, and cannot be expected to end before it has. */
  Set<Scope> heldUp() {
    Set<Scope> scopes = new HashSet<>(0);
    addWithEnclosing(owner, scopes);
    addWithEnclosing(nesting.scopeOn(engine), scopes);
    leased.forEach(allocation -> addWithEnclosing(allocation.owner, scopes));
    for (Callback caller : nesting.callers) {
      addWithEnclosing(Nesting.of(caller.context()).scopeOn(engine), scopes);
    }
    return scopes;
  }

  private static void addWithEnclosing(@Nullable Scope innermost, Set<Scope> scopes) {
    for (Scope scope = innermost; scope != null; scope = scope.enclosing) {
      if (scope.heldBytes > 0) {
        scopes.add(scope);
      }
    }
  }
}
