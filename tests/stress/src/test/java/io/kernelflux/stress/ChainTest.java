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
  @Test
  void operationsSubscribedTogetherAreAllEnqueuedWhileTheFirstStillRuns() {
    Flux<Mono<Void>> links =
        Flux.range(0, 50).map(i -> i % 2 == 0 ? increase(x, 1) : device.launch(accumulate(x, y)));

    CompletableFuture<Void> chain = running(Flux.merge(links).then());

    until(() -> device.statistics().launches() == 50);
    assertThat(kit.launches()).isZero();
    kit.release();
    result(chain);
    assertThat(result(value(y))).isEqualTo(10 + IntStream.rangeClosed(2, 26).sum());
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
