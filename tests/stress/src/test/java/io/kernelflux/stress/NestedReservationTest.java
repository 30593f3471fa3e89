package io.kernelflux.stress;

import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class NestedReservationTest extends OnTestDevice {
  @Test
  void anInnerScopeReservesFromTheOuterOne() {
    long before = device.memory().used();
    Mono<Long> inner =
        device.using(MOST, scope -> allocateBytes(scope, MOST).map(b -> device.memory().used()));

    long usedInside = result(device.using(MOST, outer -> inner.then(inner)));

    assertThat(usedInside).isEqualTo(before + MOST);
  }

  @Test
  void anInnerScopeThatOutlivesTheOuterOneKeepsItsShare() {
    long before = device.memory().used();
    Mono<Void> inner = device.using(CAPACITY / 2, scope -> Mono.never());
    Disposable detached =
        result(
            device.using(
                MOST,
                outer ->
                    Mono.deferContextual(
                        context -> Mono.just(inner.contextWrite(context).subscribe()))));

    assertThat(device.memory().used()).isEqualTo(before + CAPACITY / 2);
    CompletableFuture<Void> waiting = queued(jobOfBytes(MOST));
    detached.dispose();
    result(waiting);
  }
}
