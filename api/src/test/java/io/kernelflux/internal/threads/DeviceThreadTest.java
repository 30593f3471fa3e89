package io.kernelflux.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import reactor.test.util.RaceTestUtils;

class DeviceThreadTest {
  private static class Countdown implements DeviceThread.Watched {
    final CompletableFuture<Void> ended = new CompletableFuture<>();
    private int polls = 200;

    @Override
    public boolean advance() {
      return --polls == 0 && ended.complete(null);
    }

    @Override
    public boolean needsPolling() {
      return polls > 0;
    }

    @Override
    public int jobs() {
      return 0;
    }

    @Override
    public boolean fillsHost() {
      return false;
    }
  }

  private final Countdown work = new Countdown();
  private final DeviceThread thread = new DeviceThread("test", true);

  @AfterEach
  void stopThread() {
    thread.shutDown();
  }

  @Test
  void workThatCannotSignalIsPolledUntilItEnds() {
    thread.start(work);

    assertThat(work.ended).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void aFloodOfTasksDoesNotStarveTheDevice() {
    thread.start(work);

    thread.execute(this::floodUntilTheWorkEnds);

    assertThat(work.ended).succeedsWithin(Duration.ofMinutes(1));
  }

  @RepeatedTest(20)
  void aTaskThatRacesWithShutdownRunsIfAndOnlyIfItWasAccepted() throws InterruptedException {
    AtomicInteger accepted = new AtomicInteger();
    AtomicInteger ran = new AtomicInteger();
    thread.start(work);

    RaceTestUtils.race(
        () -> {
          while (thread.offer(ran::incrementAndGet)) {
            accepted.incrementAndGet();
          }
        },
        () -> thread.execute(thread::shutDown));
    thread.join();

    assertThat(ran).hasValue(accepted.get());
  }

  @Test
  void nobodyStandsInDuringATaskOrAfterTheEnd() throws InterruptedException {
    List<Thread> ranOn = new ArrayList<>();
    Runnable job = () -> ranOn.add(Thread.currentThread());
    thread.execute(() -> CompletableFuture.supplyAsync(() -> thread.offerJob(job)).join());
    thread.execute(thread::shutDown);

    thread.start(work);
    thread.join();

    assertThat(thread.offerJob(job)).isFalse();
    assertThat(ranOn).containsExactly(thread);
  }

  @Test
  void standInsAndTheThreadTakeTurnsAndKeepEachCallersOrder() throws InterruptedException {
    int tasks = 20_000;
    // Not thread-safe on purpose: the baton alone must order the writes.
    List<Integer> ran = new ArrayList<>();
    IntFunction<Runnable> caller =
        sign ->
            () -> {
              for (int i = 1; i <= tasks; i++) {
                int number = sign * i;
                Runnable task = () -> ran.add(number);
                assertThat(i % 50 == 0 ? thread.offer(task) : thread.offerJob(task)).isTrue();
              }
            };
    thread.start(work);

    RaceTestUtils.race(caller.apply(1), caller.apply(-1));
    thread.shutDown();
    thread.join();

    assertThat(ran.stream().filter(number -> number > 0)).hasSize(tasks).isSorted();
    assertThat(ran.stream().filter(number -> number < 0).map(Math::abs)).hasSize(tasks).isSorted();
  }

  @Test
  void aFenceThatRacesWithAnAttendantsLeavingIsLookedAt() throws InterruptedException {
    Semaphore seen = new Semaphore(0);
    AtomicBoolean reached = new AtomicBoolean();
    thread.start(
        new Countdown() {
          @Override
          public boolean advance() {
            seen.release(reached.getAndSet(false) ? 1 : 0);
            return false;
          }

          @Override
          public boolean needsPolling() {
            return false;
          }
        });
    for (int race = 0; race < 500; race++) {
      RaceTestUtils.race(
          () -> assertThat(thread.attendJob(() -> {}, () -> true)).isTrue(),
          () -> {
            reached.set(true);
            thread.fenceReached();
          });
      assertThat(seen.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }
  }

  private void floodUntilTheWorkEnds() {
    if (!work.ended.isDone()) {
      thread.offer(this::floodUntilTheWorkEnds);
    }
  }
}
