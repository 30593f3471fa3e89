package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.seenBy;
import static io.kernelflux.stress.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.test.subscriber.TestSubscriber;

class UnclaimedResultTest extends OnTestDevice {
  private final CompletableFuture<Thread> signaller = new CompletableFuture<>();
  private final Flux<DeviceBuffer<int[]>> allocation =
      device.submitWithProgress(
          (job, progress) -> {
            DeviceBuffer<int[]> buffer = job.allocate(INT, 100);
            return () -> {
              signaller.complete(Thread.currentThread());
              return buffer;
            };
          });

  @Test
  void aResultThatWasNeverRequestedIsFreedByACancel() {
    long before = device.memory().used();
    TestSubscriber<DeviceBuffer<int[]>> idle = TestSubscriber.builder().initialRequest(0).build();
    allocation.subscribe(idle);
    Thread thread = result(signaller);
    until(() -> thread.getState() == Thread.State.TIMED_WAITING || !thread.isAlive());

    idle.cancel();

    seenBy(device);
    assertThat(device.memory().used()).isEqualTo(before);
  }

  @Test
  void aResultThatWasReceivedSurvivesACancel() {
    DeviceBuffer<int[]> received = result(allocation.next());

    assertThat(result(received.read())).hasSize(100);
    result(received.close());
  }
}
