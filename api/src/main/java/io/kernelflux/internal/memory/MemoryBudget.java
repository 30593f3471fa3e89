package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.kernel.ConstantDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts the memory that is in use: all of a device's, or a reservation's. Bytes are kept beyond a
 * job, scratch that comes back when it ends, or reserved for a scope. The constants that running
 * jobs read count as scratch, but once, however many jobs share them.
 */
final class MemoryBudget {
  private final long capacity;
  private final @Nullable MemoryBudget parent;
  private final Runnable onRelease;
  private final Map<ConstantDefinition<?>, Integer> readers = new HashMap<>(0);
  private long scratchInUse;
  private long reserved;
  private boolean dissolved;
  private volatile long used;
  private volatile long peak;

  /** A reservation has a parent, in which its capacity is reserved. */
  MemoryBudget(long capacity, @Nullable MemoryBudget parent, Runnable onRelease) {
    this.capacity = capacity;
    this.parent = parent;
    this.onRelease = onRelease;
  }

  boolean isReservation() {
    return parent != null;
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

  /** The bytes of those constants that no running job reads. */
  long unreadBytes(List<ConstantDefinition<?>> constants) {
    long bytes = 0;
    for (ConstantDefinition<?> constant : constants) {
      bytes += readers.containsKey(constant) ? 0 : constant.bytes();
    }
    return bytes;
  }

  void take(long kept, long scratch, long reserving, List<ConstantDefinition<?>> constants) {
    count(kept, scratch + unreadBytes(constants), reserving);
    constants.forEach(constant -> readers.merge(constant, 1, Integer::sum));
  }

  /** Gives back a job's scratch, and the constants that it was the last to read. */
  void releaseScratch(long scratch, List<ConstantDefinition<?>> constants) {
    constants.forEach(
        each -> readers.compute(each, (same, count) -> count == 1 ? null : count - 1));
    release(0, scratch + unreadBytes(constants), 0);
  }

  void release(long kept, long scratch, long reserving) {
    if (dissolved) {
      requireNonNull(parent).release(kept, scratch, reserving);
    } else {
      count(-kept, -scratch, -reserving);
      onRelease.run();
    }
  }

  /** Ends a reservation. What is still in use is counted by the parent from now on. */
  void dissolve() {
    dissolved = true;
    long kept = used - scratchInUse - reserved;
    release(-kept, -scratchInUse, capacity - reserved);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the device thread writes.
  private void count(long kept, long scratch, long reserving) {
    scratchInUse += scratch;
    reserved += reserving;
    used += kept + scratch + reserving;
    peak = Math.max(peak, used);
  }
}
