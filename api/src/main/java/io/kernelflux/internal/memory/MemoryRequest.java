package io.kernelflux.internal.memory;

import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a job or a reservation asks of the device's memory, and what it holds up while it waits. A
 * job's is filled in on the subscriber's thread, before the device thread sees it.
 */
public final class MemoryRequest {
  final List<Allocation> created = new ArrayList<>(0);
  Set<ConstantDefinition<?>> constants = Set.of();

  /** Those of the constants that take memory on the device. */
  final List<ConstantDefinition<?>> copied = new ArrayList<>(0);

  long keptBytes;
  long scratchBytes;
  long reservedBytes;

  /** All of those, and the copied constants. */
  long peakBytes;

  long largestBytes;

  /** Cancel it to withdraw. */
  final CompletableFuture<Void> admitted = new CompletableFuture<>();

  /** When it began to wait, or when the line ahead of it last moved. */
  long since;

  /** The scope for whose sake it waits, although it would fit. */
  @Nullable Account yieldsTo;

  // Set once it is admitted.
  @Nullable MemoryBudget charged;
  List<ConstantCache.Copy> pinned = List.of();

  private final MemoryBudget whole;
  private final boolean readsHostArrays;
  private final Origin origin;
  private final @Nullable Account account;
  private final @Nullable Account inside;
  private final List<Account> leased = new ArrayList<>(0);
  private boolean holdsLease;

  MemoryRequest(
      MemoryBudget whole, boolean readsHostArrays, Origin origin, @Nullable Account account) {
    this.whole = whole;
    this.readsHostArrays = readsHostArrays;
    this.origin = origin;
    this.account = account;
    this.inside = Account.of(origin.context(), whole);
  }

  public void add(Allocation allocation) {
    created.add(allocation);
    need(allocation.bytes());
    keptBytes += allocation.isScratch ? 0 : allocation.bytes();
    scratchBytes += allocation.isScratch ? allocation.bytes() : 0;
  }

  public void add(ConstantDefinition<?> constant) {
    constants = constants.isEmpty() ? new LinkedHashSet<>() : constants;
    if (constants.add(constant) && !(constant.isStored() && readsHostArrays)) {
      copied.add(constant);
      need(constant.bytes());
    }
  }

  /** Notes that it waits with a lease: on a buffer of this account's, if there is one. */
  public void noteLease(@Nullable Account holder) {
    holdsLease = true;
    if (holder != null) {
      leased.add(holder);
    }
  }

  public boolean contains(Allocation allocation) {
    return created.contains(allocation);
  }

  public boolean isEmpty() {
    return created.isEmpty() && constants.isEmpty();
  }

  /** The account that will hold the memory. Null for scratch, and for the device itself. */
  @Nullable Account owner() {
    return keptBytes + reservedBytes > 0 ? account : null;
  }

  /** The enclosing reservation if that can give the memory, and else the whole device. */
  MemoryBudget budget() {
    MemoryBudget reservation = Account.nearestReservation(inside);
    return reservation != null && peakBytes <= reservation.room() ? reservation : whole;
  }

  long cost() {
    return keptBytes + scratchBytes + reservedBytes + budget().unreadBytes(copied);
  }

  /** How much it lacks even when the running jobs have ended. */
  long shortfall() {
    MemoryBudget reservation = Account.nearestReservation(inside);
    long lacking = cost() - budget().room();
    return reservation == null ? lacking : Math.min(lacking, peakBytes - reservation.room());
  }

  void admit() {
    charged = budget();
    charged.take(keptBytes, scratchBytes, reservedBytes, copied);
    admitted.complete(null);
  }

  /** Whether it holds no lease and no memory, so that no other request can be waiting for it. */
  boolean holdsNothing() {
    return !holdsLease && heldUp().isEmpty();
  }

  /** The scopes that hold memory, and cannot be expected to end before this has been admitted. */
  Set<Account> heldUp() {
    Set<Account> accounts = new HashSet<>(0);
    Account.addHolders(owner(), accounts);
    Account.addHolders(inside, accounts);
    leased.forEach(holder -> Account.addHolders(holder, accounts));
    for (Callback caller : origin.callers()) {
      Account.addHolders(Account.of(caller.context(), whole), accounts);
    }
    return accounts;
  }

  private void need(long bytes) {
    peakBytes = peakBytes + bytes < 0 ? Long.MAX_VALUE : peakBytes + bytes;
    largestBytes = Math.max(largestBytes, bytes);
  }
}
