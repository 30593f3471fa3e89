package io.kernelflux.conformance;

import io.kernelflux.DeviceBuffer;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An endless loop that is known to be on the device: a kernel "still running" on real hardware. */
final class Running implements AutoCloseable {
  private final CompletableFuture<Void> outcome;

  private Running(CompletableFuture<Void> outcome) {
    this.outcome = outcome;
  }

  /** Holds an exclusive lease on a clock of two ints. */
  static Running on(DeviceBuffer<int[]> clock) {
    return of(Kernels.watch(Kernels.endless(clock), clock));
  }

  /** Returns at the first progress value. */
  static Running of(Flux<?> progress) {
    CompletableFuture<Boolean> started = new CompletableFuture<>();
    CompletableFuture<Void> outcome =
        progress
            .doOnNext(value -> started.complete(true))
            .doOnError(started::completeExceptionally)
            .then()
            .toFuture();
    Waits.await(started);
    return new Running(outcome);
  }

  Mono<Void> outcome() {
    return Mono.fromFuture(outcome);
  }

  void cancel() {
    outcome.cancel(true);
  }

  @Override
  public void close() {
    cancel();
  }
}
