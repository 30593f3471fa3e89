package io.kernelflux.internal.stream;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A driver's stream, with futures for its fences. They end in the order they were asked for. */
final class ManagedStream {
  final int number;
  final Backlog backlog = new Backlog();
  final Stream stream;

  /** Null on the JVM device. */
  final @Nullable FaultLog faults;

  /** How many jobs it has, a long one counting as many. */
  int load;

  private final boolean sharesFences;
  private final Queue<Placed> fences = new ArrayDeque<>();
  private List<Consumer<@Nullable Throwable>> unfenced = new ArrayList<>();

  /** A placed fence. One that a worker is blocked on may not be polled. */
  private static final class Placed {
    final Fence fence;
    final List<Consumer<@Nullable Throwable>> waiters;
    boolean awaited;

    Placed(Fence fence, List<Consumer<@Nullable Throwable>> waiters) {
      this.fence = fence;
      this.waiters = waiters;
    }
  }

  /**
   * Wraps a stream.
   *
   * @param sharesFences whether jobs that end together take one fence. It saves a driver call for
   *     each, but a fault of the driver's then fails them all, as on a native device it does
   *     anyway.
   */
  ManagedStream(int number, Stream stream, boolean sharesFences, @Nullable FaultLog faults) {
    this.faults = faults;
    this.number = number;
    this.stream = stream;
    this.sharesFences = sharesFences;
  }

  /** Ends when the device has finished what is enqueued now. */
  CompletableFuture<Void> reached() {
    return reached(null);
  }

  /** The same, but if there are workers, one of them blocks in the driver until then. */
  CompletableFuture<Void> reached(@Nullable Workers blocking) {
    CompletableFuture<Void> reached = new CompletableFuture<>();
    unfenced.add(fault -> Futures.end(reached, fault));
    Placed placed = place();
    if (blocking != null) {
      placed.awaited = true;
      // If waiting fails, the poll that follows says why.
      Futures.whenEnded(blocking.run(placed.fence::await), failure -> placed.awaited = false);
    }
    return reached;
  }

  /**
   * Like {@link #reached}, but the fence may wait until the end of the device thread's round.
   *
   * @param waiter gets the fault, or null; never within this call
   */
  void whenReached(Consumer<@Nullable Throwable> waiter) {
    unfenced.add(waiter);
    if (!sharesFences) {
      place();
    }
  }

  /** Ends the waits for fences that the device has passed, and for room. True if there were any. */
  boolean advance() {
    if (!unfenced.isEmpty()) {
      place();
    }
    boolean advanced = false;
    for (Placed placed = fences.peek(); placed != null && !placed.awaited; placed = fences.peek()) {
      @Nullable Throwable fault = null;
      try {
        if (!placed.fence.poll()) {
          break;
        }
      } catch (Throwable failure) {
        fault = failure;
      }
      fences.remove();
      for (Consumer<@Nullable Throwable> waiter : placed.waiters) {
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
    Placed next = fences.peek();
    return next != null && !next.awaited;
  }

  private Placed place() {
    Fence fence;
    try {
      int[] news = faults == null ? null : faults.read(stream);
      if (news != null) {
        unfenced.add(0, fault -> requireNonNull(faults).arrived(news, fault == null));
      }
      fence = stream.fence();
    } catch (Throwable failure) {
      fence = new RefusedFence(Workers.signallable(failure));
    }
    Placed placed = new Placed(fence, unfenced);
    unfenced = new ArrayList<>();
    fences.add(placed);
    return placed;
  }

  /** Takes the place of a fence that the driver would not place, so its error arrives in order. */
  private record RefusedFence(RuntimeException failure) implements Fence {
    @Override
    public boolean poll() {
      throw failure;
    }

    @Override
    public void await() {}
  }
}
