package io.kernelflux.stress;

import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.seenBy;
import static io.kernelflux.stress.Await.until;
import static io.kernelflux.stress.Kernels.accumulate;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class ChainTest extends OnTestDevice {
  /** On a busy machine the first rounds may time the kernels as slow. */
  @Test
  void shortOperationsSubscribedTogetherAreEnqueuedWhileTheFirstStillRuns() {
    Flux<Mono<Void>> links =
        Flux.range(0, 10).map(i -> i % 2 == 0 ? increase(x, 1) : device.launch(accumulate(x, y)));

    until(
        () -> {
          result(Flux.merge(links).repeat(3).then(Mono.when(x.fill(1), y.fill(10))));
          long before = kit.launches();
          CompletableFuture<Void> chain = running(Flux.merge(links).then());
          seenBy(device);
          long enqueued = device.statistics().launches() - before;
          assertThat(kit.launches()).isEqualTo(before);
          kit.release();

          result(chain);
          assertThat(result(value(y))).isEqualTo(10 + IntStream.rangeClosed(2, 6).sum());
          return enqueued == 10;
        });
  }

  @Test
  void aJobThatFollowsTwoLanesWaitsForBoth() {
    running(increase(x, 1));
    queued(increase(y, 1));
    CompletableFuture<Void> joining = queued(device.launch(accumulate(x, y)));

    kit.release();

    result(joining);
    assertThat(result(value(y))).isEqualTo(13);
  }

  @Test
  void aCloseWaitsForTheEndOfTheChain() {
    long used = device.memory().used();
    running(increase(x, 1));
    CompletableFuture<Integer> last = queued(value(x));
    CompletableFuture<Void> closing = queued(x.close());

    seenBy(device);
    assertThat(device.memory().used()).isEqualTo(used);
    kit.release();
    result(closing);
    assertThat(result(last)).isEqualTo(2);
  }
}
