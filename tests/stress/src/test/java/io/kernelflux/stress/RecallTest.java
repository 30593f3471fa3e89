package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.seenBy;
import static io.kernelflux.stress.Await.until;
import static io.kernelflux.stress.Kernels.add;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Loop;
import io.kernelflux.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** What a cancel can still take back, and how much may wait. */
class RecallTest extends OnTestDevice {
  @Test
  void launchesBehindOneOfUnknownLengthAreNotEnqueued() {
    assertOnlyOneRuns(increase(x, 1));
  }

  @Test
  void norAreReplays() {
    assertOnlyOneRuns(device.replay(Recording.of(add(x, 1))));
  }

  @Test
  void aKernelThatWasShortCountsAsUnknownWithAMuchLargerArgument() {
    result(increase(x, 1).repeat(20).then());

    assertOnlyOneRuns(increase(x, 1_000_000));
  }

  @Test
  void independentJobsGetOneLaneEachAndLoopsTwoChunksOfIt() {
    int lanes = Math.max(4, device.info().processors());
    Mono<Integer> loop = device.submit(job -> job.loop(Loop.upTo(1, add(job.scratch(INT, 1), 1))));

    assertThat(launchesDespiteACancel(jobOfBytes(4), 20 * lanes)).isBetween(1L, (long) lanes);
    assertThat(launchesDespiteACancel(loop, 20 * lanes)).isBetween(1L, 2L * lanes);
  }

  @Test
  void endlessLoopsOnEveryLaneLetOtherWorkThrough() {
    Mono<Integer> endless =
        device.submit(job -> job.loop(Loop.upTo(Integer.MAX_VALUE, add(job.scratch(INT, 1), 0))));
    int lanes = Math.max(4, device.info().processors());
    Disposable loops = Mono.when(nCopies(3 * lanes, endless)).subscribe();
    until(() -> kit.launches() > 0);

    assertThat(result(increase(x, 1).then(value(x)))).isEqualTo(2);
    loops.dispose();
  }

  @Test
  void operationsBeyondTheLimitAreRefusedAtOnce() {
    Disposable section = holding(body -> device.exclusively(List.of(x), body));
    Mono<Void> fill = x.fill(5);
    List<Disposable> waiting = new ArrayList<>();
    for (int i = 0; i < 65_536; i++) {
      waiting.add(fill.subscribe());
    }

    CompletableFuture<int[]> refused = y.read().toFuture();

    assertThat(refused).isDone();
    assertFailure(refused)
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("at most 65,536 operations");
    waiting.forEach(Disposable::dispose);
    section.dispose();
    until(() -> device.statistics().queueDepth() == 0);
    assertThat(result(value(x))).isEqualTo(1);
  }

  private void assertOnlyOneRuns(Mono<?> operation) {
    assertThat(launchesDespiteACancel(operation, 100)).isOne();
  }

  private long launchesDespiteACancel(Mono<?> operation, int copies) {
    long before = kit.launches();
    CompletableFuture<Void> all = running(Mono.when(nCopies(copies, operation)));
    seenBy(device);
    all.cancel(true);
    seenBy(device);
    kit.release();
    until(() -> device.statistics().queueDepth() == 0);
    return kit.launches() - before;
  }
}
