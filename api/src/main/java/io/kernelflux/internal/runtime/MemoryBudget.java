package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Admits jobs by the memory that they need, in order. A job waits only for the scratch of running
 * jobs, which always end, so waiting cannot deadlock; if that would not make room, it fails.
 */
final class MemoryBudget {
  private record Request(long kept, long scratch, CompletableFuture<Void> admitted) {
    long bytes() {
      return kept + scratch;
    }
  }

  private final DeviceInfo info;
  private final Queue<Request> waiting = new ArrayDeque<>();
  private long scratchInUse;
  private boolean admitting;
  private volatile long used;
  private volatile long peak;

  MemoryBudget(DeviceInfo info) {
    this.info = info;
  }

  long capacity() {
    return info.memoryBytes();
  }

  long used() {
    return used;
  }

  long peak() {
    return peak;
  }

  long available() {
    return capacity() - used;
  }

  /** Refuses what would not fit even an empty device. Safe on any thread. */
  void requirePossible(List<Allocation> allocations) {
    long total = 0;
    long largest = 0;
    for (Allocation allocation : allocations) {
      total = total + allocation.bytes() < 0 ? Long.MAX_VALUE : total + allocation.bytes();
      largest = Math.max(largest, allocation.bytes());
    }
    if (total > capacity()) {
      throw refusal(total, "has " + Sizes.format(capacity()) + " in all");
    }
    if (largest > info.maxBufferBytes()) {
      throw refusal(largest, "allows one buffer " + Sizes.format(info.maxBufferBytes()));
    }
  }

  /**
   * Asks for memory. Cancelling the future withdraws the request.
   *
   * @param kept bytes that outlive the job
   * @param scratch bytes that come back when it ends
   */
  CompletableFuture<Void> reserve(long kept, long scratch) {
    if (kept + scratch == 0) {
      return Futures.DONE;
    }
    Request request = new Request(kept, scratch, new CompletableFuture<>());
    waiting.add(request);
    admit();
    return request.admitted();
  }

  void release(long kept, long scratch) {
    count(-kept, -scratch);
    admit();
  }

  /** Lets through, or fails, the requests at the head of the line that need not wait. */
  void admit() {
    if (admitting) {
      return; // A job that was just admitted has already ended; the loop below goes on.
    }
    admitting = true;
    for (Request next = waiting.peek(); next != null && !mustWait(next); next = waiting.peek()) {
      waiting.remove();
      if (next.bytes() > available()) {
        String room = Sizes.format(available() + scratchInUse);
        next.admitted()
            .completeExceptionally(
                refusal(next.bytes(), "has only " + room + " beside its open buffers"));
      } else if (!next.admitted().isDone()) {
        count(next.kept(), next.scratch());
        next.admitted().complete(null);
      }
    }
    admitting = false;
  }

  private boolean mustWait(Request request) {
    return !request.admitted().isDone()
        && request.bytes() > available()
        && request.bytes() <= available() + scratchInUse;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the device thread writes.
  private void count(long kept, long scratch) {
    scratchInUse += scratch;
    used += kept + scratch;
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
