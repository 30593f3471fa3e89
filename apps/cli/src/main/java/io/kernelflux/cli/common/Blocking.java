package io.kernelflux.cli.common;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Waits for a value. An interrupt cancels the work and ends the wait with an exception. */
public final class Blocking {
  private Blocking() {}

  public static <T> T await(Mono<T> value) {
    return requireNonNull(value.block());
  }

  /** For a computation that ignores interrupts: it goes on, but nothing waits for it. */
  public static <T> T awaitCall(Supplier<T> computation) {
    // A future, since Reactor would throw an OutOfMemoryError past its subscriber.
    Executor worker = Schedulers.boundedElastic()::schedule;
    return await(Mono.fromFuture(CompletableFuture.supplyAsync(computation, worker)));
  }
}
