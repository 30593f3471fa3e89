package io.kernelflux.internal.memory;

import io.kernelflux.internal.threads.Futures;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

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

  /** Its own reservation, or else the innermost one around it. */
  @Nullable MemoryBudget nearestReservation() {
    return reservation != null || enclosing == null ? reservation : enclosing.nearestReservation();
  }
}
