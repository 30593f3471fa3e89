package io.kernelflux.cli.common;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Waits for a value. An interrupt cancels the work and ends the wait with an exception. */
public final class Blocking {
  private Blocking() {}

  public static <T> T await(Mono<T> value) {
    return requireNonNull(value.block());
  }

  /** For a computation that ignores interrupts: it goes on, but nothing waits for it. */
  public static <T> T awaitCall(Callable<T> computation) {
    return await(Mono.fromCallable(computation).hide().subscribeOn(Schedulers.boundedElastic()));
  }
}
