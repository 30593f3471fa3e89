package io.kernelflux.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.test.util.RaceTestUtils;

class ElasticPoolTest {
  @Test
  void noTaskWaitsBehindABlockedOne() {
    ElasticPool pool = new ElasticPool("test", 20);
    Phaser everyone = new Phaser(21);

    for (int task = 0; task < 20; task++) {
      pool.execute(everyone::arriveAndAwaitAdvance);
    }

    assertThat(everyone.arriveAndAwaitAdvance()).isOne();
  }

  @Test
  void everyTaskRunsOnceOnNoMoreThreadsThanAllowed() throws InterruptedException {
    ElasticPool pool = new ElasticPool("test", 3);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Semaphore ran = new Semaphore(0);
    Runnable task =
        () -> {
          threads.add(Thread.currentThread());
          ran.release();
        };
    Runnable burst = () -> IntStream.range(0, 10_000).forEach(i -> pool.execute(task));

    RaceTestUtils.race(burst, burst, burst);
    ran.acquire(30_000);

    assertThat(ran.availablePermits()).isZero();
    assertThat(threads).hasSizeBetween(1, 3).allMatch(Thread::isDaemon);
  }

  @Test
  void aTaskThatThrowsOrInterruptsDoesNotHarmTheNext() {
    ElasticPool pool = new ElasticPool("test", 1);
    CompletableFuture<Throwable> reported = new CompletableFuture<>();
    Error thrown = new LinkageError();

    pool.execute(
        () -> {
          Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> reported.complete(e));
          Thread.currentThread().interrupt();
          throw thrown;
        });

    assertThat(CompletableFuture.supplyAsync(Thread::interrupted, pool).join()).isFalse();
    assertThat(reported).isCompletedWithValue(thrown);
  }

  @Test
  void aDismissedPoolEndsItsThreadsAndStillRunsTasks() throws InterruptedException {
    ElasticPool pool = new ElasticPool("test", 1);
    Thread before = CompletableFuture.supplyAsync(Thread::currentThread, pool).join();

    pool.dismiss();
    before.join();

    assertThat(CompletableFuture.supplyAsync(Thread::currentThread, pool).join())
        .isNotSameAs(before);
  }
}
