package io.kernelflux.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.spi.Memory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Buffer}. It never refers to the buffer, which can so be collected. */
final class Allocation {
  /** A job whose every step is enqueued on a lane, but which the device may not have finished. */
  record InFlight(String name, Lane lane, CompletableFuture<Void> finished) {}

  final ElementType<?> type;
  final long length;

  /** The scope that frees it, or null for a job's scratch. */
  final @Nullable Scope owner;

  /** The exclusive section that it was allocated in. */
  final @Nullable Section bornIn;

  /** Another library's memory, if it wraps some. */
  final @Nullable Object foreignHandle;

  /**
   * An array of its type and length that nobody else has, until it is given memory. On the JVM
   * device that array can be the memory, so a large upload takes the heap once and not twice.
   */
  @Nullable Object spareArray;

  @Nullable Memory memory;

  /** The fault that may have torn the contents. */
  @Nullable Throwable mark;

  /** The budget that was charged for it, if it outlives its job. */
  private @Nullable MemoryBudget budget;

  /** Cleared once its buffer has been collected. Scratch has none. */
  @Nullable Reference<Buffer<?>> handle;

  /** Set when a close is subscribed. */
  volatile boolean closing;

  final AtomicLong version = new AtomicLong();
  boolean freed;

  private @Nullable InFlight lastWrite;
  private final List<InFlight> lastReadOnEachLane = new ArrayList<>(0);

  Allocation(
      ElementType<?> type,
      long length,
      @Nullable Scope owner,
      @Nullable Section bornIn,
      @Nullable Object foreignHandle) {
    this.type = type;
    this.length = length;
    this.owner = owner;
    this.bornIn = bornIn;
    this.foreignHandle = foreignHandle;
  }

  /** What it takes of the device's budget. */
  long bytes() {
    return foreignHandle == null ? length * type.bytes() : 0;
  }

  void charge(MemoryBudget charged, Holdings holdings) {
    budget = charged;
    holdings.count(requireNonNull(owner), bytes());
  }

  void refund(Holdings holdings) {
    if (budget != null) {
      holdings.count(requireNonNull(owner), -bytes());
      budget.release(new MemoryBudget.Amount(bytes(), 0, 0));
    }
  }

  Memory requireMemory() {
    if (memory == null) {
      throw closedError();
    }
    return memory;
  }

  IllegalStateException closedError() {
    return new IllegalStateException(
        "The " + this + " is closed: by its own close(), or with its scope or its device.");
  }

  void requireUnmarked() {
    if (mark != null) {
      throw tornError(mark);
    }
  }

  DeviceException tornError(Throwable fault) {
    return new DeviceException(
        "The " + this + " cannot be read, as a fault may have torn it: " + fault.getMessage(),
        fault);
  }

  /** Notes a job that has handed its lease on before the device finished it. */
  void addInFlight(InFlight job, Mode mode) {
    if (mode == Mode.EXCLUSIVE) {
      lastWrite = job;
      lastReadOnEachLane.clear();
    } else {
      lastReadOnEachLane.removeIf(read -> read.lane() == job.lane());
      lastReadOnEachLane.add(job);
    }
  }

  /** Adds the unfinished jobs that an access of this mode must come after. */
  void collectConflicts(Mode mode, Collection<InFlight> conflicts) {
    if (lastWrite != null && !lastWrite.finished().isDone()) {
      conflicts.add(lastWrite);
    }
    if (mode == Mode.EXCLUSIVE) {
      for (InFlight read : lastReadOnEachLane) {
        if (!read.finished().isDone()) {
          conflicts.add(read);
        }
      }
    }
  }

  @Override
  public String toString() {
    return "buffer of " + length + " " + type + (length == 1 ? "" : "s");
  }
}
