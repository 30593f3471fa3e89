package io.kernelflux.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.stream.Backlog.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BacklogTest {
  private final Backlog backlog = new Backlog();
  private final Estimate estimate = new Estimate();
  private long now = System.nanoTime();

  @ParameterizedTest
  @CsvSource({"13000, 1", "3000, 4", "100, 100", "5, 256"})
  void aboutTenMillisecondsAreLetThrough(long micros, int depth) {
    assertThat(runRound(micros)).isOne();

    assertThat(runRound(micros)).isEqualTo(depth);
    assertThat(runRound(micros)).isBetween(depth, depth + 1);
  }

  @Test
  void aShapeThatTurnsSlowIsHeldBackAtOnceAndRecoversByHalves() {
    runRound(5);
    runRound(20_000);

    assertThat(List.of(runRound(5), runRound(5), runRound(5))).containsExactly(1, 1, 2);
  }

  @Test
  void thoseThatWaitGoInOrderUnlessTheyHaveLeft() {
    Backlog.Entry running = backlog.addJob(estimate, now);
    List<CompletableFuture<Void>> line = List.of(backlog.room(), backlog.room(), backlog.room());
    CompletableFuture<?> second = line.get(1).thenApply(room -> backlog.addJob(estimate, now));
    line.get(0).cancel(false);
    assertThat(backlog.admit()).isFalse();

    running.drop();

    assertThat(backlog.admit()).isTrue();
    assertThat(second).isDone();
    assertThat(line.get(2)).isNotDone();
  }

  /** Fills the backlog, sees all of it end at once, and returns how many jobs that were. */
  private int runRound(long microsEach) {
    List<Backlog.Entry> entries = new ArrayList<>();
    CompletableFuture<Void> room = backlog.room();
    for (; room.isDone(); room = backlog.room()) {
      entries.add(backlog.addJob(estimate, now));
    }
    room.cancel(false);
    now += entries.size() * microsEach * 1000;
    entries.forEach(Backlog.Entry::end);
    backlog.learn(now);
    backlog.admit();
    return entries.size();
  }
}
