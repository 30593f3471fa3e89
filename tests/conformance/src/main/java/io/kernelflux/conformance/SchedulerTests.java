package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.blockhound.BlockingOperationError;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

interface SchedulerTests extends OnDevice {
  @Test
  default void blockHoundWatchesTheDeviceThread() {
    Mono<Void> blocking = Mono.fromRunnable(() -> LockSupport.parkNanos(1));

    Waits.finish(blocking.subscribeOn(device().scheduler()));

    assertThat(Watchdog.takeIncidents()).singleElement().isInstanceOf(BlockingOperationError.class);
  }

  @Test
  default void aWorkersTasksRunInOrderOnAThreadThatMustNotBlock() {
    List<Integer> order = new ArrayList<>();
    Scheduler.Worker worker = device().scheduler().createWorker();
    CompletableFuture<Thread> last = new CompletableFuture<>();
    IntStream.range(0, 1000).forEach(i -> worker.schedule(() -> order.add(i)));
    worker.schedule(() -> last.complete(Thread.currentThread()));

    assertThat(await(last)).matches(Schedulers::isNonBlockingThread);
    assertThat(order).hasSize(1000).isSorted();
    worker.dispose();
  }

  @Test
  default void timedTasksRunOnTheDeviceThread() {
    Scheduler scheduler = device().scheduler();
    Thread deviceThread = await(Mono.fromSupplier(Thread::currentThread).subscribeOn(scheduler));
    Duration tick = Duration.ofMillis(1);

    StepVerifier.create(
            Flux.concat(Mono.delay(tick, scheduler), Flux.interval(tick, scheduler).take(3))
                .map(count -> Thread.currentThread()))
        .expectNext(deviceThread, deviceThread, deviceThread, deviceThread)
        .verifyComplete();
  }

  @Test
  default void aTaskDisposedBeforeItsTurnNeverRuns() {
    Scheduler scheduler = device().scheduler();
    List<String> ran = new CopyOnWriteArrayList<>();
    Runnable scheduleThree =
        () -> {
          scheduler.schedule(() -> ran.add("disposed")).dispose();
          Scheduler.Worker worker = scheduler.createWorker();
          worker.schedule(() -> ran.add("of a disposed worker"));
          worker.dispose();
          scheduler.schedule(() -> ran.add("kept"));
        };

    Waits.finish(Mono.<Void>fromRunnable(scheduleThree).subscribeOn(scheduler));
    Waits.catchUp(device());

    assertThat(ran).containsExactly("kept");
  }

  @Test
  default void anOperationMayBeSubscribedOnTheDeviceThread() {
    Mono<int[]> read = ints(4).read().subscribeOn(device().scheduler());

    assertThat(await(read)).containsExactly(4);
  }

  @Test
  default void theSchedulerEndsWithItsDeviceAndNoSooner() {
    Device other = openAnother(DeviceOptions.defaults());
    Scheduler scheduler = other.scheduler();

    scheduler.dispose();
    assertThat(await(Mono.fromSupplier(() -> 1).subscribeOn(scheduler))).isOne();
    Waits.finish(other.close());

    assertThat(scheduler.isDisposed()).isTrue();
    assertThatExceptionOfType(RejectedExecutionException.class)
        .isThrownBy(() -> scheduler.schedule(() -> {}));
  }

  @Test
  default void aClosedDeviceRejectsTimedTasksInsteadOfLosingThem() {
    Device other = openAnother(DeviceOptions.defaults());
    Waits.finish(other.close());

    assertThatExceptionOfType(RejectedExecutionException.class)
        .isThrownBy(() -> other.scheduler().schedule(() -> {}, 1, TimeUnit.DAYS));
  }
}
