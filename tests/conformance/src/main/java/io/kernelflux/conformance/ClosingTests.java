package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.begin;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceScope;
import io.kernelflux.LoopStrategy;
import io.kernelflux.testkit.Leaks;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

interface ClosingTests extends OnDevice {
  @Test
  default void closingTwiceIsHarmlessAndLaterUseIsAnError() {
    DeviceBuffer<int[]> kept = ints(1, 2, 3);
    DeviceBuffer<int[]> buffer = ints(1);

    finish(Mono.when(buffer.close(), buffer.close()).then(buffer.close()));

    assertThat(device().memory().used()).isEqualTo(12);
    verifyClosed(buffer.read());
    verifyClosed(buffer.fill(0));
    verifyClosed(buffer.copyTo(0, kept, 0, 1));
    verifyClosed(device().launch(affine(buffer, 1, 1)));
  }

  @Test
  default void closingInMidKernelWaitsForEarlierWorkAndRefusesLater() {
    DeviceBuffer<int[]> clock = ints(0, 0);

    try (Running loop = Running.on(clock)) {
      Mono<int[]> earlier = begin(clock.read());
      CompletableFuture<Void> closing = clock.close().toFuture();

      verifyClosed(clock.read());
      assertThat(closing).isNotDone();

      loop.cancel();
      assertThat(await(earlier)[0]).isPositive();
      finish(Mono.fromFuture(closing));
    }
  }

  @Test
  default void aClosingGoesOnAfterItsSubscriberLeaves() {
    DeviceBuffer<int[]> clock = ints(0, 0);

    try (Running loop = Running.on(clock)) {
      clock.close().subscribe().dispose();
      loop.cancel();
    }

    Leaks.assertNone(device());
  }

  @Test
  default void aScopeAndItsBuffersAreClosedBeforeItsResultArrives() {
    Map.Entry<DeviceScope, DeviceBuffer<int[]>> escaped =
        await(device().using(scope -> scope.allocate(INT, 9).map(x -> Map.entry(scope, x))));

    assertThat(device().memory().used()).isZero();
    verifyClosed(escaped.getValue().read());
    StepVerifier.create(escaped.getKey().allocate(INT, 1)).verifyError(IllegalStateException.class);
  }

  @Test
  default void aDeviceMayCloseBeforeItsBuffers() {
    Device other = openAnother(DeviceOptions.defaults());
    DeviceBuffer<int[]> buffer = await(other.allocate(INT, 1000));
    finish(await(other.allocate(INT, 77)).close());

    finish(Mono.when(other.close(), other.close()));

    assertThat(other.memory().used()).isZero();
    assertThat(other.memory().pooled()).isZero();
    verifyClosed(buffer.read());
    verifyClosed(other.allocate(INT, 1));
    verifyClosed(other.using(scope -> scope.allocate(INT, 1)));
    finish(buffer.close().then(other.close()));
  }

  @UnderEachStrategy
  default void closingADeviceEndsEverySubscriberWithASignal(LoopStrategy strategy) {
    Device other = openAnother(DeviceOptions.defaults());
    DeviceBuffer<int[]> clock = await(other.allocate(INT, 2));
    Running loop = Running.of(Kernels.watch(Kernels.endless(clock).withStrategy(strategy), clock));
    Mono<int[]> waitingRead = begin(clock.read());
    Mono<Void> waitingClose = begin(clock.close());

    finish(other.close());

    verifyClosed(loop.outcome());
    verifyClosed(waitingRead);
    finish(waitingClose);
    assertThat(other.memory().used()).isZero();
  }

  @Test
  default void operationsThatRaceWithTheDevicesCloseAllEnd() {
    Device other = openAnother(DeviceOptions.defaults());
    Mono<Boolean> succeeds =
        other
            .using(scope -> scope.upload(INT, new int[30_000]).flatMap(DeviceBuffer::read))
            .hasElement()
            .onErrorReturn(IllegalStateException.class, false);

    Flux<Boolean> outcomes =
        Flux.range(0, 200)
            .flatMap(i -> i == 50 ? other.close().then(succeeds) : succeeds, 8)
            .concatWith(other.close().then(Mono.empty()));

    assertThat(await(outcomes.collectList())).hasSize(200).contains(true, false);
    assertThat(other.memory().used()).isZero();
  }

  @Test
  default void closingADeviceEndsItsThreads() throws InterruptedException {
    Device other = openAnother(DeviceOptions.defaults());
    List<Thread> threads = new CopyOnWriteArrayList<>();
    threads.add(await(Mono.fromSupplier(Thread::currentThread).subscribeOn(other.scheduler())));
    finish(
        other.execute(
            job -> job.borrow(List.of(), List.of(), lent -> threads.add(Thread.currentThread()))));

    finish(other.close());

    for (Thread thread : threads) {
      thread.join(Waits.PATIENCE.toMillis() / 4);
    }
    assertThat(threads).hasSize(2).noneMatch(Thread::isAlive);
  }

  private static void verifyClosed(Mono<?> operation) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("is closed"));
  }
}
