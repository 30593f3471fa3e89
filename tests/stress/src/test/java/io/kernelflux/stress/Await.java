package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.AbstractThrowableAssert;
import reactor.core.publisher.Mono;

/** Waits for operations that a test has subscribed to. The patience only guards against hangs. */
final class Await {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private Await() {}

  static <T> T result(Mono<T> operation) {
    return operation.block(PATIENCE);
  }

  static <T> T result(CompletableFuture<T> started) {
    return result(Mono.fromFuture(started, true));
  }

  static AbstractThrowableAssert<?, Throwable> assertFailure(Mono<?> operation) {
    return assertThat(result(operation.then().materialize()).getThrowable()).isNotNull();
  }

  static AbstractThrowableAssert<?, Throwable> assertFailure(CompletableFuture<?> started) {
    return assertFailure(Mono.fromFuture(started, true));
  }

  /** Returns once the device thread has seen every earlier subscription and cancel. */
  static void seenBy(Device device) {
    result(Mono.just(true).publishOn(device.scheduler()));
  }

  /** For the few states that no signal announces. */
  static void until(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(PATIENCE);
      Thread.yield();
    }
  }
}
