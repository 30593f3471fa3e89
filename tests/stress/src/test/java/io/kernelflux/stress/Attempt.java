package io.kernelflux.stress;

import io.kernelflux.Leases;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Signal;
import reactor.util.context.Context;

/** One subscription to an {@link Action}, with its mishaps and what became of it. */
final class Attempt {
  private static final String DROPPED_ERROR_HOOK = "reactor.onErrorDropped.local";

  final Action action;
  final boolean faulty;
  final boolean failsFast;
  final AtomicInteger witnessed = new AtomicInteger();

  /** Null if the subscriber left first. */
  volatile @Nullable Signal<?> signal;

  /**
   * An error that was already on its way when the subscriber left. Reactor can only drop that one,
   * so it is judged like any other outcome. Every other dropped error fails the test.
   */
  volatile @Nullable Throwable overtaken;

  volatile boolean cancelled;

  Attempt(Action action, boolean faulty, boolean failsFast) {
    this.action = action;
    this.faulty = faulty;
    this.failsFast = failsFast;
  }

  /** The operation, which here always completes. */
  Mono<Void> run(Witness witness) {
    Consumer<Throwable> onDropped = error -> overtaken = error;
    return action
        .operation()
        .apply(witness.of(this))
        .contextWrite(failsFast ? Leases.failFast() : Context.empty())
        .contextWrite(Context.of(DROPPED_ERROR_HOOK, onDropped))
        .materialize()
        .doOnNext(first -> signal = first)
        .then()
        .doOnCancel(() -> cancelled = true);
  }

  @Override
  public String toString() {
    return "%s (faulty %b, fails fast %b, cancelled %b, witnessed %s, signal %s, overtaken %s)"
        .formatted(action.name(), faulty, failsFast, cancelled, witnessed, signal, overtaken);
  }
}
