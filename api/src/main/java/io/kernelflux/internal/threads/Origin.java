package io.kernelflux.internal.threads;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import reactor.core.Scannable;
import reactor.util.context.ContextView;

/**
 * Where an operation was subscribed, which tells what is held around it.
 *
 * @param callers the calls into a user's code that subscribed it, and that may be blocked on it
 * @param sink what takes its signals
 */
public record Origin(ContextView context, List<Callback> callers, Object sink) {
  /** Call it on the subscriber's thread. */
  public static Origin of(ContextView context, Object sink) {
    return new Origin(context, Callback.current(), sink);
  }

  /** Whether its chain ends in a {@code block()}, or in a future that something waits for. */
  public boolean isAwaited() {
    Object last = sink;
    for (Object next = sink; next != null; next = downstreamOf(next)) {
      last = next;
    }
    // The subscriber of each of Reactor's blocking calls is a latch.
    return last instanceof CountDownLatch
        || (last instanceof CompletableFuture<?> future && future.getNumberOfDependents() > 0);
  }

  private static @Nullable Object downstreamOf(Object subscriber) {
    return subscriber instanceof Scannable link ? link.scanUnsafe(Scannable.Attr.ACTUAL) : null;
  }
}
