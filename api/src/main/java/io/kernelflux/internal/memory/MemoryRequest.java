package io.kernelflux.internal.memory;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.threads.Callback;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/** What a job or a reservation asks of the device's memory, and what it holds up meanwhile. */
final class MemoryRequest {
  final MemoryBudget.Amount amount;
  final @Nullable Account owner;

  /** The amount and all of its constants. */
  final long peakBytes;

  /** Cancel it to withdraw. */
  final CompletableFuture<Void> admitted = new CompletableFuture<>();

  /** When it began to wait, or when the line ahead of it last moved. */
  long since;

  /** The scope for whose sake it waits, although it would fit. */
  @Nullable Account yieldsTo;

  private final MemoryBudget whole;
  private final Function<ContextView, @Nullable Account> accountOf;
  private final Requester requester;
  private final @Nullable Account inside;
  private final List<ConstantDefinition<?>> constants;
  private final Consumer<MemoryBudget> onAdmitted;

  MemoryRequest(
      MemoryBudget whole,
      Function<ContextView, @Nullable Account> accountOf,
      Requester requester,
      MemoryBudget.Amount amount,
      List<ConstantDefinition<?>> constants,
      Consumer<MemoryBudget> onAdmitted) {
    this.whole = whole;
    this.accountOf = accountOf;
    this.requester = requester;
    this.owner = requester.owner();
    this.inside = accountOf.apply(requester.origin().context());
    this.amount = amount;
    this.constants = constants;
    this.onAdmitted = onAdmitted;
    long bytes = amount.bytes();
    for (ConstantDefinition<?> constant : constants) {
      bytes += constant.bytes();
    }
    this.peakBytes = bytes;
  }

  /** The enclosing reservation if that can give the memory, and else the whole device. */
  MemoryBudget budget() {
    MemoryBudget reservation = reservation();
    return reservation != null && peakBytes <= reservation.room() ? reservation : whole;
  }

  long cost() {
    return budget().cost(amount, constants);
  }

  /** How much it lacks even when the running jobs have ended. */
  long shortfall() {
    MemoryBudget reservation = reservation();
    long lacking = cost() - budget().room();
    return reservation == null ? lacking : Math.min(lacking, peakBytes - reservation.room());
  }

  void admit() {
    MemoryBudget budget = budget();
    budget.take(amount, constants);
    onAdmitted.accept(budget);
    admitted.complete(null);
  }

  /** Whether it holds no lease and no memory, so that no other request can be waiting for it. */
  boolean holdsNothing() {
    return !requester.holdsLeases() && heldUp().isEmpty();
  }

  /** The scopes that hold memory, and cannot be expected to end before this has been admitted. */
  Set<Account> heldUp() {
    Set<Account> accounts = new HashSet<>(0);
    addWithEnclosing(owner, accounts);
    addWithEnclosing(inside, accounts);
    requester.leased().forEach(account -> addWithEnclosing(account, accounts));
    for (Callback caller : requester.origin().callers()) {
      addWithEnclosing(accountOf.apply(caller.context()), accounts);
    }
    return accounts;
  }

  private @Nullable MemoryBudget reservation() {
    return inside == null ? null : inside.nearestReservation();
  }

  private static void addWithEnclosing(@Nullable Account innermost, Set<Account> accounts) {
    for (Account account = innermost; account != null; account = account.enclosing) {
      if (account.heldBytes > 0) {
        accounts.add(account);
      }
    }
  }
}
