package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

interface SignalTests extends OnDevice {
  @Test
  default void noSignalComesOnTheDeviceThread() {
    Thread deviceThread =
        await(Mono.fromSupplier(Thread::currentThread).subscribeOn(device().scheduler()));
    DeviceBuffer<int[]> clock = ints(0, 0);
    Set<Thread> signalledOn = ConcurrentHashMap.newKeySet();
    List<Publisher<?>> operations =
        List.of(
            clock.read(),
            clock.fill(0),
            Kernels.watch(Kernels.endless(clock), clock).take(3),
            device().using(scope -> scope.allocate(INT, 1)),
            clock.close(),
            clock.read());

    for (Publisher<?> operation : operations) {
      Waits.finish(
          Flux.from(operation)
              .doOnEach(signal -> signalledOn.add(Thread.currentThread()))
              .onErrorComplete(IllegalStateException.class)
              .then());
    }

    assertThat(signalledOn).isNotEmpty().doesNotContain(deviceThread);
  }

  @Test
  default void blockedSubscribersStallNothing() throws InterruptedException {
    int subscribers = 40;
    DeviceBuffer<int[]> x = ints(1);
    Semaphore blocked = new Semaphore(0);
    Semaphore leave = new Semaphore(0);

    try {
      for (int i = 0; i < subscribers; i++) {
        x.read()
            .subscribeOn(Schedulers.parallel())
            .subscribe(
                values -> {
                  blocked.release();
                  leave.acquireUninterruptibly();
                });
      }
      blocked.acquire(subscribers);

      assertThat(await(device().launch(affine(x, 2, 0)).then(x.read()))).containsExactly(2);
    } finally {
      leave.release(subscribers);
    }
  }

  @UnderEachStrategy
  default void aBlockedObserverDoesNotHoldItsLoopBack(LoopStrategy strategy) {
    DeviceBuffer<int[]> clock = ints(0, 0);
    Loop loop = Loop.upTo(200, Kernels.tick(clock, Kernels.NEVER)).withStrategy(strategy);
    CompletableFuture<Boolean> leave = new CompletableFuture<>();
    Mono<Integer> iterations =
        Waits.begin(device().submit(job -> job.loop(loop, clock, contents -> await(leave))));

    assertThat(await(clock.read())).containsExactly(200, 199);
    leave.complete(true);

    assertThat(await(iterations)).isEqualTo(200);
  }

  @UnderEachStrategy
  default void anObserverThatThrowsStopsItsLoopAsACancelWould(LoopStrategy strategy) {
    RuntimeException thrown = new UnsupportedOperationException();
    DeviceBuffer<int[]> clock = ints(0, 0);
    DeviceBuffer<int[]> epilogues = ints(0);
    Loop loop = Kernels.endless(clock).withEpilogue(affine(epilogues, 1, 1)).withStrategy(strategy);
    Consumer<int[]> throwing =
        contents -> {
          throw thrown;
        };

    StepVerifier.create(device().submit(job -> job.loop(loop, clock, throwing)))
        .verifyErrorMatches(thrown::equals);

    assertThat(await(epilogues.read())).containsExactly(1);
  }

  @Test
  default void whatAUsersCodeThrowsIsSignalled() {
    RuntimeException thrown = new UnsupportedOperationException();
    DeviceBuffer<int[]> clock = ints(0, 0);
    Loop loop = Loop.upTo(20, Kernels.tick(clock, Kernels.NEVER));
    Consumer<Object> throwing =
        any -> {
          throw thrown;
        };

    for (Mono<?> operation :
        List.of(
            device().execute(throwing),
            device().submit(job -> job.loop(loop, clock, throwing::accept)),
            device().submit(job -> () -> Optional.empty().orElseThrow(() -> thrown)))) {
      StepVerifier.create(operation).verifyErrorMatches(thrown::equals);
    }
  }

  @Test
  default void openingUploadingAndLaunchingMayEachHaveTheirOwnThread() {
    Device other = onNewThread(() -> openAnother(DeviceOptions.defaults()));
    DeviceBuffer<int[]> x = onNewThread(() -> await(other.upload(INT, new int[] {1, 2})));

    int[] result = onNewThread(() -> await(other.launch(affine(x, 2, 1)).then(x.read())));

    assertThat(result).containsExactly(3, 5);
  }

  private static <T> T onNewThread(Supplier<T> work) {
    return await(CompletableFuture.supplyAsync(work, task -> new Thread(task).start()));
  }
}
