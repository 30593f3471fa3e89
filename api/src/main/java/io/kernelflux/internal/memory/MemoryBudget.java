package io.kernelflux.internal.memory;

import io.kernelflux.internal.kernel.ConstantDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts the memory that is in use: all of a device's, or a reservation's. The constants that
 * running jobs read count as scratch, but once, however many jobs share them.
 */
final class MemoryBudget {
  /** Bytes that outlive a job, that come back when it ends, and that are set aside for a scope. */
  record Amount(long kept, long scratch, long reserved) {
    long bytes() {
      return kept + scratch + reserved;
    }

    Amount plusScratch(long bytes) {
      return new Amount(kept, scratch + bytes, reserved);
    }

    Amount negated() {
      return new Amount(-kept, -scratch, -reserved);
    }
  }

  private final long capacity;
  private final @Nullable MemoryBudget whole;
  private final Runnable onRelease;
  private final Map<ConstantDefinition<?>, Integer> readers = new HashMap<>(0);
  private long scratchInUse;
  private long reserved;
  private boolean dissolved;
  private volatile long used;
  private volatile long peak;

  MemoryBudget(long capacity, Runnable onRelease) {
    this(capacity, onRelease, null);
  }

  private MemoryBudget(long capacity, Runnable onRelease, @Nullable MemoryBudget whole) {
    this.capacity = capacity;
    this.onRelease = onRelease;
    this.whole = whole;
  }

  boolean isReservation() {
    return whole != null;
  }

  long used() {
    return used;
  }

  long peak() {
    return peak;
  }

  long reserved() {
    return reserved;
  }

  long available() {
    return capacity - used;
  }

  /** What is free, or will be once running jobs end. */
  long room() {
    return available() + scratchInUse;
  }

  /** What taking this would add to the memory in use. */
  long cost(Amount amount, List<ConstantDefinition<?>> constants) {
    long bytes = amount.bytes();
    for (ConstantDefinition<?> constant : constants) {
      bytes += readers.containsKey(constant) ? 0 : constant.bytes();
    }
    return bytes;
  }

  void take(Amount amount, List<ConstantDefinition<?>> constants) {
    count(amount.plusScratch(cost(amount, constants) - amount.bytes()));
    constants.forEach(constant -> readers.merge(constant, 1, Integer::sum));
  }

  /** Gives back a job's memory, and that of the constants which it was the last to read. */
  void release(Amount amount, List<ConstantDefinition<?>> constants) {
    long unread = 0;
    for (ConstantDefinition<?> constant : constants) {
      if (readers.compute(constant, (same, count) -> count == 1 ? null : count - 1) == null) {
        unread += constant.bytes();
      }
    }
    release(amount.plusScratch(unread));
  }

  void release(Amount amount) {
    if (dissolved && whole != null) {
      whole.release(amount);
    } else {
      count(amount.negated());
      onRelease.run();
    }
  }

  /** A budget of its own for bytes that have been reserved here. */
  MemoryBudget carveOut(long bytes) {
    return new MemoryBudget(bytes, onRelease, this);
  }

  /** Ends a carved budget. What is still in use is counted by the whole from now on. */
  void dissolve() {
    dissolved = true;
    if (whole != null) {
      long kept = used - scratchInUse - reserved;
      whole.release(new Amount(-kept, -scratchInUse, capacity - reserved));
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the device thread writes.
  private void count(Amount change) {
    scratchInUse += change.scratch();
    reserved += change.reserved();
    used += change.bytes();
    peak = Math.max(peak, used);
  }
}
