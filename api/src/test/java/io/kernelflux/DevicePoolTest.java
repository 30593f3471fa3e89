package io.kernelflux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.publisher.Operators;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;
import reactor.test.subscriber.TestSubscriber;
import reactor.test.util.RaceTestUtils;

/** The pool's decisions, with jobs that the test ends by hand. */
class DevicePoolTest {
  private record Started(Device device, int input, MonoSink<Integer> sink) {}

  private final Device first = Devices.jvm();
  private final Device second = Devices.jvm();
  private final DevicePool pool = DevicePool.of(List.of(first, second), 1);
  private final List<Started> started = new CopyOnWriteArrayList<>();
  private final List<Integer> cancelled = new CopyOnWriteArrayList<>();
  private final List<Throwable> dropped = new CopyOnWriteArrayList<>();
  private final TestSubscriber<Integer> results = TestSubscriber.create();

  @BeforeEach
  void watchForDroppedErrors() {
    Hooks.onErrorDropped(dropped::add);
  }

  @AfterEach
  void nothingWasDropped() {
    Hooks.resetOnErrorDropped();
    Mono.when(first.close(), second.close()).block();
    assertThat(dropped).isEmpty();
  }

  @Test
  void aFastDeviceTakesMore() {
    pool.run(Flux.range(0, 5), this::byHand).subscribe(results);
    IntStream.of(1, 2, 3, 4, 0).forEach(this::finish);

    assertThat(inputsOn(first)).containsExactly(0);
    assertThat(results.getReceivedOnNext()).containsExactly(1, 2, 3, 4, 0);
    assertThat(results.isTerminatedComplete()).isTrue();
  }

  @Test
  void inOrderAFastDeviceWorksAheadButNotFar() {
    pool.runInOrder(Flux.range(0, 100), this::byHand).subscribe(results);
    IntStream.range(1, 8).forEach(this::finish);
    assertThat(started).hasSize(8);
    assertThat(results.getReceivedOnNext()).isEmpty();

    finish(0);
    assertThat(results.getReceivedOnNext()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void inputsAreTakenOnlyAWindowAheadOfDemand(boolean inOrder) {
    AtomicInteger taken = new AtomicInteger();
    Flux<Integer> inputs = Flux.range(0, 1000).doOnNext(input -> taken.incrementAndGet());
    Flux<Integer> outputs =
        inOrder
            ? pool.runInOrder(inputs, (device, input) -> Mono.just(input))
            : pool.run(inputs, (device, input) -> Mono.just(input));

    TestSubscriber<Integer> slow = TestSubscriber.builder().initialRequest(3).build();
    outputs.subscribe(slow);

    assertThat(slow.getReceivedOnNext()).containsExactly(0, 1, 2);
    assertThat(taken).hasValue(3 + (inOrder ? 8 : 2));
  }

  @Test
  void subscriptionsShareTheBoundAndALongQueueNeedsNoDeepStack() {
    pool.run(Flux.range(0, 2), this::byHand).subscribe();
    Flux.range(0, 10_000)
        .flatMap(n -> pool.run(Mono.just(n), (device, input) -> Mono.just(input)), 10_000)
        .subscribe(results);
    assertThat(results.getReceivedOnNext()).isEmpty();

    finish(0);
    assertThat(results.getReceivedOnNext()).hasSize(10_000);
  }

  @Test
  void aLostDeviceIsRetiredAndItsJobKeepsItsPlaceInOrder() {
    Throwable loss = new DeviceException("A buffer is marked.", new DeviceLostException("Gone."));
    pool.runInOrder(Flux.range(0, 3), this::byHand).subscribe(results);
    latest(0).sink().error(loss);
    IntStream.of(1, 2, 0).forEach(this::finish);

    assertThat(results.getReceivedOnNext()).containsExactly(0, 1, 2);
    assertThat(inputsOn(first)).containsExactly(0);
    assertThat(pool.retired()).isEqualTo(Map.of(first, loss));
  }

  @Test
  void aClosedDeviceIsRetired() {
    first.close().block();

    StepVerifier.create(
            pool.runInOrder(Flux.range(0, 3), (device, n) -> device.submit(job -> () -> n)))
        .expectNext(0, 1, 2)
        .verifyComplete();
    assertThat(pool.retired()).containsOnlyKeys(first);
    assertThat(pool.retired().get(first)).hasMessageContaining("is closed");
  }

  @Test
  void aClosedBufferOnAnOpenDeviceIsTheJobsOwnError() {
    DeviceBuffer<int[]> buffer = first.allocate(ElementType.INT, 1).block();
    buffer.close().block();

    StepVerifier.create(pool.run(Mono.just(0), (device, input) -> buffer.read()))
        .verifyError(IllegalStateException.class);
    assertThat(pool.retired()).isEmpty();
  }

  @Test
  void withNoDeviceLeftTheErrorCarriesEveryCause() {
    Throwable[] losses = {new DeviceLostException("Unplugged."), new DeviceLostException("Hot.")};
    pool.run(Flux.range(0, 9), this::byHand).subscribe(results);
    latest(0).sink().error(losses[0]);
    latest(1).sink().error(losses[1]);

    assertThat(results.expectTerminalError())
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessage("Every device of the pool is retired.\n  jvm: Unplugged.\n  jvm: Hot.");
    assertThat(results.expectTerminalError().getSuppressed()).containsExactly(losses);
    StepVerifier.create(pool.run(Mono.just(0), this::byHand))
        .verifyError(DeviceUnavailableException.class);
  }

  @Test
  void aJobsOwnErrorCancelsTheRestAndStartsNoMore() {
    Throwable own = new DeviceException("Out of bounds.");
    pool.runInOrder(Flux.range(0, 9), this::byHand).subscribe(results);
    latest(1).sink().error(own);

    assertThat(results.expectTerminalError()).isSameAs(own);
    assertThat(cancelled).containsExactly(0);
    assertThat(started).hasSize(2);
    assertBothDevicesAreFree();
  }

  @Test
  void aJobThatThrowsWhatReactorCallsFatalIsSignalledToo() {
    Throwable fatal = new NoClassDefFoundError("Missing");
    pool.<Integer, Integer>run(
            Mono.just(0),
            (device, input) -> {
              throw (LinkageError) fatal;
            })
        .subscribe(results);

    assertThat(results.expectTerminalError()).hasCause(fatal);
    assertBothDevicesAreFree();
  }

  @Test
  void aCancelCancelsTheRunningJobsAndStartsNoMore() {
    pool.runInOrder(Flux.range(0, 9), this::byHand).subscribe().dispose();

    assertThat(cancelled).containsExactlyInAnyOrder(0, 1);
    assertThat(started).hasSize(2);
    assertBothDevicesAreFree();
  }

  @Test
  void errorsThatOutrunTheirCancelAreNotDropped() {
    List<Runnable> failures = new ArrayList<>();
    Mono<Integer> deaf =
        Mono.fromDirect(
            subscriber -> {
              subscriber.onSubscribe(Operators.emptySubscription());
              failures.add(() -> subscriber.onError(new ArithmeticException()));
            });
    pool.run(Flux.range(0, 2), (device, input) -> deaf).subscribe(results);
    failures.forEach(Runnable::run);

    assertThat(failures).hasSize(2);
    assertThat(results.expectTerminalError()).isInstanceOf(ArithmeticException.class);
  }

  @Test
  void anErrorOfTheInputsCancelsTheJobs() {
    Sinks.Many<Integer> inputs = Sinks.many().unicast().onBackpressureBuffer();
    pool.run(inputs.asFlux(), this::byHand).subscribe(results);
    inputs.tryEmitNext(0).orThrow();
    inputs.tryEmitError(new ArithmeticException()).orThrow();

    assertThat(results.expectTerminalError()).isInstanceOf(ArithmeticException.class);
    assertThat(cancelled).containsExactly(0);
  }

  @Test
  void aGrantThatRacesACancelLosesNoSlot() {
    for (int round = 0; round < 500; round++) {
      Disposable holder = pool.run(Flux.range(0, 2), (device, input) -> Mono.never()).subscribe();
      Disposable waiter = pool.run(Flux.range(0, 2), (device, input) -> Mono.never()).subscribe();
      RaceTestUtils.race(holder::dispose, waiter::dispose);
      assertBothDevicesAreFree();
    }
  }

  @Test
  void theBoundHoldsWhenJobsEndOnManyThreads() {
    Map<Device, Integer> running = new ConcurrentHashMap<>();
    Flux<Integer> loads =
        DevicePool.of(List.of(first, second), 3)
            .runInOrder(
                Flux.range(0, 1000),
                (device, input) ->
                    Mono.fromSupplier(() -> running.merge(device, 1, Integer::sum))
                        .publishOn(Schedulers.parallel())
                        .doOnNext(load -> running.merge(device, -1, Integer::sum)));

    assertThat(loads.collectList().block()).hasSize(1000).allMatch(load -> load <= 3);
  }

  @Test
  void aPoolThatMakesNoSenseIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> DevicePool.of(List.of()));
    assertThatIllegalArgumentException().isThrownBy(() -> DevicePool.of(List.of(first, first)));
    assertThatIllegalArgumentException().isThrownBy(() -> DevicePool.of(List.of(first), 0));
  }

  @Test
  void jobsThatWaitForJobsOfThePoolLendTheirSlots() {
    assertThat(countLeaves(3).block()).isEqualTo(27);
    assertBothDevicesAreFree();
  }

  @Test
  void aLentSlotTakesOneJobAtATime() {
    pool.run(Flux.range(0, 2), (device, n) -> n == 0 ? Mono.never() : nestedByHand()).subscribe();
    assertThat(started).hasSize(1);

    finish(0);
    assertThat(started).hasSize(2);
  }

  @Test
  void aJobMayBlockOnOthersAsItStartsOrInACallback() {
    DevicePool one = DevicePool.of(List.of(first), 1);
    Mono<Long> inner = one.run(Flux.range(0, 3), (device, n) -> read(device)).count();

    Flux<Long> counts =
        one.run(
            Flux.range(0, 4),
            (device, n) ->
                n % 2 == 0 ? Mono.just(inner.block()) : read(device).map(any -> inner.block()));

    assertThat(counts.collectList().block()).containsExactly(3L, 3L, 3L, 3L);
  }

  @Test
  void aJobThatBlocksOnAnotherThreadGoesOnOnceThePoolStandsStill() {
    DevicePool one = DevicePool.of(List.of(first), 1);
    Flux<Integer> inner = one.run(Flux.range(0, 3), (device, n) -> Mono.just(n));
    Mono<Integer> job =
        Mono.fromCallable(inner::blockLast).subscribeOn(Schedulers.boundedElastic());

    assertThat(one.run(Mono.just(0), (device, n) -> job).blockLast()).isEqualTo(2);
  }

  private Mono<Integer> countLeaves(int depth) {
    return depth == 0
        ? read(first).thenReturn(1)
        : pool.run(Flux.range(0, 3), (device, n) -> countLeaves(depth - 1)).reduce(Integer::sum);
  }

  private Mono<Void> nestedByHand() {
    return pool.run(Flux.range(0, 2), this::byHand).then();
  }

  private static Mono<int[]> read(Device device) {
    return device.submit(job -> job.read(job.scratch(ElementType.INT, 1), 0, 1));
  }

  private Mono<Integer> byHand(Device device, int input) {
    return Mono.<Integer>create(sink -> started.add(new Started(device, input, sink)))
        .doOnCancel(() -> cancelled.add(input));
  }

  private Started latest(int input) {
    return started.stream().filter(job -> job.input() == input).reduce((a, b) -> b).orElseThrow();
  }

  private void finish(int input) {
    latest(input).sink().success(input);
  }

  private List<Integer> inputsOn(Device device) {
    return started.stream().filter(job -> job.device() == device).map(Started::input).toList();
  }

  private void assertBothDevicesAreFree() {
    started.clear();
    pool.run(Flux.range(0, 2), this::byHand).subscribe().dispose();
    assertThat(started).extracting(Started::device).containsExactly(first, second);
  }
}
