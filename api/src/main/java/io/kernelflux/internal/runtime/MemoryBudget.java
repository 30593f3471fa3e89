package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.kernel.ConstantDefinition;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Admits work by the memory that it needs, in order: all of a device's, or a {@link Reservation}.
 *
 * <p>A request waits only for memory that is sure to come back without it, so waiting cannot
 * deadlock; if that would not make room, it fails. The scratch of running jobs always comes back.
 * Reservations do too, but only for a <em>patient</em> request: one that holds no lease and no
 * reservation, which their scopes might be waiting for.
 *
 * <p>The constants that running jobs read count as scratch, but once, however many jobs share them.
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

  private record Request(
      Amount amount, List<ConstantDefinition<?>> constants, CompletableFuture<Void> admitted) {}

  private final DeviceInfo info;
  private final long capacity;
  private final @Nullable MemoryBudget whole;
  private final Queue<Request> impatient = new ArrayDeque<>(0);
  private final Queue<Request> patient = new ArrayDeque<>(0);
  private final Map<ConstantDefinition<?>, Integer> readers = new HashMap<>(0);
  private long scratchInUse;
  private long reserved;
  private boolean admitting;
  private boolean dissolved;
  private volatile long used;
  private volatile long peak;

  MemoryBudget(DeviceInfo info) {
    this(info, info.memoryBytes(), null);
  }

  private MemoryBudget(DeviceInfo info, long capacity, @Nullable MemoryBudget whole) {
    this.info = info;
    this.capacity = capacity;
    this.whole = whole;
  }

  long used() {
    return used;
  }

  long peak() {
    return peak;
  }

  /** Whether so many bytes are free, or will be once running jobs end. */
  boolean canGive(long bytes) {
    return bytes <= available() + scratchInUse;
  }

  /** Refuses what would not fit even an empty device. Safe on any thread. */
  void requirePossible(long total, long largestBuffer) {
    if (total > capacity) {
      throw refusal(total, "has " + Sizes.format(capacity) + " in all");
    }
    if (largestBuffer > info.maxBufferBytes()) {
      throw refusal(largestBuffer, "allows one buffer " + Sizes.format(info.maxBufferBytes()));
    }
  }

  /** Asks for memory. To withdraw, cancel the future and call {@link #admit}. */
  CompletableFuture<Void> reserve(
      Amount amount, List<ConstantDefinition<?>> constants, boolean isPatient) {
    if (amount.bytes() == 0 && constants.isEmpty()) {
      return Futures.DONE;
    }
    Request request = new Request(amount, constants, new CompletableFuture<>());
    (isPatient ? patient : impatient).add(request);
    admit();
    return request.admitted();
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
      admit();
    }
  }

  /** A budget of its own for bytes that have been reserved here. */
  MemoryBudget carveOut(long bytes) {
    return new MemoryBudget(info, bytes, this);
  }

  /** Ends a carved budget. What is still in use is counted by the whole from now on. */
  void dissolve() {
    dissolved = true;
    failWaiting(new IllegalStateException("The scope that reserved this job's memory has ended."));
    if (whole != null) {
      long kept = used - scratchInUse - reserved;
      whole.release(new Amount(-kept, -scratchInUse, capacity - reserved));
    }
  }

  void failWaiting(RuntimeException reason) {
    for (Queue<Request> line : List.of(impatient, patient)) {
      for (Request next = line.poll(); next != null; next = line.poll()) {
        next.admitted().completeExceptionally(reason);
      }
    }
  }

  /** Lets through, or fails, the requests at the head of a line that need not wait. */
  void admit() {
    if (admitting) {
      return; // Work that was just admitted has already ended; the loop below goes on.
    }
    admitting = true;
    boolean moved = true;
    while (moved) {
      moved = settleFirst(impatient, 0) || (impatient.isEmpty() && settleFirst(patient, reserved));
    }
    admitting = false;
  }

  private boolean settleFirst(Queue<Request> line, long alsoComingBack) {
    Request first = line.peek();
    if (first == null) {
      return false;
    }
    Amount amount = first.amount().plusScratch(unreadBytes(first.constants()));
    long bytes = amount.bytes();
    long room = available() + scratchInUse + alsoComingBack;
    boolean withdrawn = first.admitted().isDone();
    if (!withdrawn && bytes > available() && bytes <= room) {
      return false;
    }
    line.remove();
    if (bytes > room) {
      first
          .admitted()
          .completeExceptionally(
              refusal(bytes, "has only " + Sizes.format(room) + " beside what is held"));
    } else if (!withdrawn) {
      count(amount);
      first.constants().forEach(constant -> readers.merge(constant, 1, Integer::sum));
      first.admitted().complete(null);
    }
    return true;
  }

  private long unreadBytes(List<ConstantDefinition<?>> constants) {
    long bytes = 0;
    for (ConstantDefinition<?> constant : constants) {
      bytes += readers.containsKey(constant) ? 0 : constant.bytes();
    }
    return bytes;
  }

  private long available() {
    return capacity - used;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the device thread writes.
  private void count(Amount change) {
    scratchInUse += change.scratch();
    reserved += change.reserved();
    used += change.bytes();
    peak = Math.max(peak, used);
  }

  private DeviceMemoryException refusal(long bytes, String limit) {
    String remedy =
        info.type() == DeviceInfo.Type.JVM ? " It may use half of the Java heap; see -Xmx." : "";
    return new DeviceMemoryException(
        "The operation needs %s, but device \"%s\" %s.%s"
            .formatted(Sizes.format(bytes), info.id(), limit, remedy));
  }
}
