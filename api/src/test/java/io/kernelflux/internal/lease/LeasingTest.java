package io.kernelflux.internal.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.LeaseException;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.threads.Origin;
import io.kernelflux.internal.threads.Standstill;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import reactor.util.context.Context;

class LeasingTest {
  private static final Origin OUTSIDE = Origin.of(Context.empty(), new Object());

  private final long start = System.nanoTime();
  private final Queue<Runnable> deviceThread = new ArrayDeque<>();
  private final Standstill standstill =
      new Standstill(Duration.ofSeconds(10), timer -> {}, () -> false);
  private final Leasing leasing = new Leasing(deviceThread::add, standstill, new Meters());
  private final Resource x = new Resource(null) {};

  @Test
  void aLeaseThatIsHandedOnLetsTheNextFollowOnItsStreamButKeepsACloseWaiting() {
    CompletableFuture<Void> finished = new CompletableFuture<>();
    Turn writer = take(Mode.EXCLUSIVE);
    Turn reader = take(Mode.SHARED);
    AtomicInteger frees = new AtomicInteger();
    leasing.close(x, null, frees::incrementAndGet).getNow(null);
    leasing.close(x, null, frees::incrementAndGet).getNow(null);

    writer.handOn(3, finished);
    catchUp();
    assertThat(reader.granted()).isDone();
    assertThat(reader.streamToFollow()).isEqualTo(3);

    reader.release();
    catchUp();
    assertThat(frees).hasValue(0);

    finished.complete(null);
    catchUp();
    assertThat(frees).hasValue(1);
  }

  @Test
  void aWaitForASectionFailsOnlyAfterTheStandstillLimitWithoutMotion() {
    assertThat(leasing.begin(leasing.newSection(Context.empty()), OUTSIDE, List.of(x))).isDone();
    Turn waiting = take(Mode.SHARED);

    standstill.noteMotion();
    reviewAfter(11);
    reviewAfter(20);
    assertThat(waiting.granted()).isNotDone();

    reviewAfter(22);
    assertThatThrownBy(() -> waiting.granted().getNow(null))
        .hasCauseInstanceOf(LeaseException.class);
  }

  private Turn take(Mode mode) {
    return leasing.take(OUTSIDE, Map.of(x, mode), "a job");
  }

  private void catchUp() {
    while (!deviceThread.isEmpty()) {
      deviceThread.remove().run();
    }
  }

  private void reviewAfter(int seconds) {
    standstill.review(start + TimeUnit.SECONDS.toNanos(seconds));
  }
}
