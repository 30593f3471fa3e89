package io.kernelflux.internal.job;

import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * A job's publisher. Only in its own {@code block()} is it certain that the subscriber's thread has
 * nothing else to do and no deadline to keep, so only there may that thread attend the job.
 */
final class Operation<T> extends Mono<T> {
  private final Mono<T> signalled;
  private final Mono<T> attended;

  Operation(Mono<T> signalled, Mono<T> attended) {
    this.signalled = signalled;
    this.attended = attended;
  }

  @Override
  public void subscribe(CoreSubscriber<? super T> actual) {
    signalled.subscribe(actual);
  }

  @Override
  public @Nullable T block() {
    // Reactor refuses to block on such a thread, or an interrupted one, unless the result is there.
    boolean mayBlock =
        !Schedulers.isInNonBlockingThread() && !Thread.currentThread().isInterrupted();
    return (mayBlock ? attended : signalled).block();
  }
}
