package io.kernelflux.conformance;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** Waits that give up only on a hang. */
final class Waits {
  static final Duration PATIENCE = Duration.ofMinutes(1);

  private Waits() {}

  static <T> T await(Mono<T> result) {
    return requireNonNull(result.block(PATIENCE));
  }

  static <T> T await(CompletableFuture<T> result) {
    return await(Mono.fromFuture(result));
  }

  static void finish(Mono<Void> operation) {
    operation.block(PATIENCE);
  }

  /** Returns once the device thread has seen every earlier subscription and cancel. */
  static void catchUp(Device device) {
    finish(Mono.<Void>empty().subscribeOn(device.scheduler()));
  }

  /** Subscribes now, and keeps the outcome for later. */
  static <T> Mono<T> begin(Mono<T> operation) {
    return Mono.fromFuture(operation.toFuture());
  }
}
