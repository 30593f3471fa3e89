package io.kernelflux.internal.memory;

import io.kernelflux.internal.threads.Futures;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.util.context.ContextView;

/** What one scope holds of the device's memory, and what it has reserved. */
public final class Account {
  /** The account of the scope in whose body this one's began, on the same device. */
  final @Nullable Account enclosing;

  final long peakBytes;

  // Kept by DeviceMemory.
  CompletableFuture<Void> admitted = Futures.DONE;
  @Nullable MemoryBudget reservation;
  boolean ended;

  // Kept by Holdings.
  long heldBytes;
  boolean mayGrow;
  long growingSince;

  Account(@Nullable Account enclosing, long peakBytes) {
    if (peakBytes < 0) {
      throw new IllegalArgumentException("A scope cannot reserve " + peakBytes + " bytes.");
    }
    this.enclosing = enclosing;
    this.peakBytes = peakBytes;
    this.mayGrow = peakBytes == 0;
  }

  boolean liesIn(Account other) {
    return enclosing != null && (enclosing == other || enclosing.liesIn(other));
  }

  /** The innermost account of a device, whose budget is its key in a Reactor context. */
  static @Nullable Account of(ContextView context, MemoryBudget whole) {
    return context.getOrDefault(whole, null);
  }

  /** The account's reservation, or else the innermost one around it. */
  static @Nullable MemoryBudget nearestReservation(@Nullable Account account) {
    if (account == null) {
      return null;
    }
    return account.reservation != null
        ? account.reservation
        : nearestReservation(account.enclosing);
  }

  /** Adds the account and those around it, as far as they hold memory. */
  static void addHolders(@Nullable Account innermost, Set<Account> holders) {
    for (Account account = innermost; account != null; account = account.enclosing) {
      if (account.heldBytes > 0) {
        holders.add(account);
      }
    }
  }
}
