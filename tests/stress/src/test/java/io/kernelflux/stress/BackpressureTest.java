package io.kernelflux.stress;

import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceMemoryException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class BackpressureTest extends OnTestDevice {
  @Test
  void scopesLargerThanTheDeviceTogetherRunInOrder() {
    List<Integer> entered = new CopyOnWriteArrayList<>();

    result(
        Flux.range(0, 20)
            .flatMap(
                i ->
                    device.using(
                        MOST, scope -> allocateBytes(scope, MOST).doFirst(() -> entered.add(i))))
            .then());

    assertThat(entered).hasSize(20).isSorted();
    assertThat(device.memory().peak()).isLessThanOrEqualTo(CAPACITY);
  }

  @Test
  void aJobWaitsForTheScratchOfARunningOne() {
    running(jobOfBytes(MOST));
    CompletableFuture<Void> waiting = queued(jobOfBytes(MOST));

    assertThat(device.statistics().queueDepth()).isEqualTo(2);
    assertThat(device.memory().used()).isLessThan(CAPACITY);
    kit.release();
    result(waiting);
    assertThat(kit.launches()).isEqualTo(2);
  }

  @Test
  void whatCanNeverFitFailsWithoutWaitingInLine() {
    running(jobOfBytes(MOST));
    queued(jobOfBytes(MOST));

    assertNoRoom(jobOfBytes(2 * CAPACITY));
    assertNoRoom(device.using(2 * CAPACITY, scope -> Mono.empty()));
  }

  @Test
  void nothingWaitsForABufferThatMayNeverBeClosed() {
    assertNoRoom(
        device.using(
            scope -> allocateBytes(scope, MOST).flatMap(own -> jobOfBytes(MOST).then(own.read()))));
  }

  @Test
  void aNestedAllocationWaitsForAnotherScope() {
    Disposable other = holding(body -> device.using(MOST, scope -> body));

    List<CompletableFuture<?>> nested =
        List.of(
            queued(device.using(1024, scope -> allocateBytes(scope, MOST))),
            queued(device.using(1024, outer -> device.using(MOST, inner -> Mono.empty()))),
            queued(device.exclusively(List.of(x), jobOfBytes(MOST))));

    assertThat(nested).noneMatch(CompletableFuture::isDone);
    other.dispose();
    nested.forEach(Await::result);
  }

  @Test
  void aCancelledWaiterLetsThoseBehindItPass() {
    Disposable holder = holding(body -> device.using(MOST, scope -> body));
    for (Mono<Void> large :
        List.of(allocateBytes(device, MOST).then(), device.<Void>using(MOST, s -> Mono.never()))) {
      CompletableFuture<Void> waiting = queued(large);
      long used = device.memory().used();
      CompletableFuture<String> small = queued(device.using(1024, scope -> Mono.just("admitted")));

      assertThat(device.memory().used()).isEqualTo(used);
      waiting.cancel(true);
      assertThat(result(small)).isEqualTo("admitted");
    }
    holder.dispose();
  }

  @Test
  void anAllocationThatArrivesAfterACancelIsFreed() {
    long used = device.memory().used();
    kit.holdAllocations();
    Disposable scope = device.using(MOST, inner -> allocateBytes(inner, MOST)).subscribe();
    result(kit.heldAllocation());

    scope.dispose();
    kit.release();

    result(jobOfBytes(MOST));
    assertThat(device.memory().used()).isEqualTo(used);
  }

  private static void assertNoRoom(Mono<?> operation) {
    assertFailure(operation).isInstanceOf(DeviceMemoryException.class);
  }
}
