package io.kernelflux.internal.runtime;

import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.Stream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A driver's stream, with futures for its fences. They end in the order they were asked for. */
final class Lane {
  final int number;
  final Backlog backlog = new Backlog();
  private final Stream stream;
  private final boolean sharesFences;
  private final Queue<Mark> marks = new ArrayDeque<>();
  private List<Consumer<@Nullable Throwable>> unfenced = new ArrayList<>();
  private int load;

  /** A placed fence. One that a worker is blocked on may not be polled. */
  private static final class Mark {
    final Fence fence;
    final List<Consumer<@Nullable Throwable>> waiters;
    boolean awaited;

    Mark(Fence fence, List<Consumer<@Nullable Throwable>> waiters) {
      this.fence = fence;
      this.waiters = waiters;
    }
  }

  /**
   * Wraps a stream.
   *
   * @param sharesFences whether jobs that end together take one fence. It saves a driver call for
   *     each, but one job's fault then fails the others, as it does on a native device anyway.
   */
  Lane(int number, Stream stream, boolean sharesFences) {
    this.number = number;
    this.stream = stream;
    this.sharesFences = sharesFences;
  }

  Stream stream() {
    return stream;
  }

  /** How much work the jobs on this lane have declared. */
  int load() {
    return load;
  }

  void addLoad(int amount) {
    load += amount;
  }

  /** Ends when the device has finished what is enqueued now. */
  CompletableFuture<Void> reached() {
    CompletableFuture<Void> reached = new CompletableFuture<>();
    unfenced.add(fault -> Futures.end(reached, fault));
    place();
    return reached;
  }

  /**
   * Like {@link #reached}, but the fence may wait until the end of the device thread's turn.
   *
   * @param waiter gets the fault, or null; never within this call
   */
  void whenReached(Consumer<@Nullable Throwable> waiter) {
    unfenced.add(waiter);
    if (!sharesFences) {
      place();
    }
  }

  /** Like {@link #reached}, but a worker blocks in the driver until then. */
  CompletableFuture<Void> awaited(Workers workers) {
    CompletableFuture<Void> reached = new CompletableFuture<>();
    unfenced.add(fault -> Futures.end(reached, fault));
    Mark mark = place();
    mark.awaited = true;
    // If waiting fails, the poll that follows says why.
    Futures.whenEnded(workers.run(mark.fence::await), failure -> mark.awaited = false);
    return reached;
  }

  /** Ends the waits for fences that the device has passed, and for room. True if there were any. */
  boolean advance() {
    if (!unfenced.isEmpty()) {
      place();
    }
    boolean advanced = false;
    for (Mark mark = marks.peek(); mark != null && !mark.awaited; mark = marks.peek()) {
      @Nullable Throwable fault = null;
      try {
        if (!mark.fence.poll()) {
          break;
        }
      } catch (Throwable failure) {
        fault = failure;
      }
      marks.remove();
      for (Consumer<@Nullable Throwable> waiter : mark.waiters) {
        Futures.runReporting(waiter, fault);
      }
      advanced = true;
    }
    if (advanced) {
      backlog.learn(System.nanoTime());
    }
    return backlog.admit() || advanced;
  }

  boolean needsPolling() {
    Mark next = marks.peek();
    return next != null && !next.awaited;
  }

  private Mark place() {
    Fence fence;
    try {
      fence = stream.fence();
    } catch (Throwable failure) {
      fence = new RefusedFence(Workers.signallable(failure));
    }
    Mark mark = new Mark(fence, unfenced);
    unfenced = new ArrayList<>();
    marks.add(mark);
    return mark;
  }

  /** Stands in for a fence that the driver would not place, so its error arrives in order. */
  private record RefusedFence(RuntimeException failure) implements Fence {
    @Override
    public boolean poll() {
      throw failure;
    }

    @Override
    public void await() {}
  }
}
