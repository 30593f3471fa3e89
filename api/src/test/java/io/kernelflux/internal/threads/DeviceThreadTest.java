package io.kernelflux.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import reactor.test.util.RaceTestUtils;

class DeviceThreadTest {
  private static final class Countdown implements DeviceThread.Watched {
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
  }

  private final Countdown work = new Countdown();
  private final DeviceThread thread = new DeviceThread("test", work);

  @AfterEach
  void stopThread() {
    thread.shutDown();
  }

  @Test
  void workThatCannotSignalIsPolledUntilItEnds() {
    thread.start();

    assertThat(work.ended).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void aFloodOfTasksDoesNotStarveTheDevice() {
    thread.start();

    thread.execute(this::floodUntilTheWorkEnds);

    assertThat(work.ended).succeedsWithin(Duration.ofMinutes(1));
  }

  @RepeatedTest(20)
  void aTaskThatRacesWithShutdownRunsIfAndOnlyIfItWasAccepted() throws InterruptedException {
    AtomicInteger accepted = new AtomicInteger();
    AtomicInteger ran = new AtomicInteger();
    thread.start();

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

  private void floodUntilTheWorkEnds() {
    if (!work.ended.isDone()) {
      thread.offer(this::floodUntilTheWorkEnds);
    }
  }
}
