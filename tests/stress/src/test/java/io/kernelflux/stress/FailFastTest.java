package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Kernels.accumulate;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.LeaseException;
import io.kernelflux.Leases;
import io.kernelflux.Loop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class FailFastTest extends OnTestDevice {
  @Test
  void namesAHolderThatHasHandedItsLeaseOnAndStillRuns() {
    CompletableFuture<Void> holder = running(increase(x, 1));

    assertRefused(x.read(), "leased to add");
    kit.release();
    result(holder);
    assertThat(result(failFast(value(x)))).isEqualTo(2);
  }

  @Test
  void namesARunningLoopByItsGivenName() {
    Loop loop = Loop.upTo(100, add(x, 1));
    running(
        device.execute(
            job -> {
              job.name("the solver");
              job.loop(loop);
            }));

    assertRefused(x.fill(0), "leased to the solver");
  }

  @Test
  void namesASection() {
    Disposable section = holding(body -> device.exclusively(List.of(x), body));

    assertRefused(x.read(), "an exclusive section");
    assertRefused(device.exclusively(List.of(y, x), Mono.empty()), "an exclusive section");
    assertThat(result(failFast(value(y)))).isEqualTo(10);
    section.dispose();
  }

  @Test
  void aRunningReaderAdmitsReadersButNoWriter() {
    running(device.launch(accumulate(x, y)));

    assertThat(result(failFast(value(x)))).isEqualTo(1);
    assertRefused(x.fill(0), "leased to accumulate");
  }

  @Test
  void aRefusedJobChangesAndKeepsNothing() {
    running(increase(x, 1));
    long used = device.memory().used();

    assertRefused(
        device.execute(job -> job.copy(job.allocate(INT, 1), 0, x, 0, 1)), "leased to add");
    kit.release();
    assertThat(result(value(x))).isEqualTo(2);
    assertThat(device.memory().used()).isEqualTo(used);
  }

  private static <T> Mono<T> failFast(Mono<T> operation) {
    return operation.contextWrite(Leases.failFast());
  }

  private static void assertRefused(Mono<?> operation, String holder) {
    assertFailure(failFast(operation))
        .isInstanceOf(LeaseException.class)
        .hasMessageContaining(holder);
  }
}
