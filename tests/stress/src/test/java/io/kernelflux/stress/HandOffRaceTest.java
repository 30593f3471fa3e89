package io.kernelflux.stress;

import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.test.util.RaceTestUtils;

class HandOffRaceTest extends OnTestDevice {
  private static final int RACES = 100;

  @Test
  void aGrantAgainstACancelLeavesNoLease() {
    for (int i = 0; i < RACES; i++) {
      Disposable holder = holding(body -> device.exclusively(List.of(x), body));
      Disposable section = device.exclusively(List.of(x, y), Mono.never()).subscribe();

      RaceTestUtils.race(holder::dispose, section::dispose);

      assertThat(result(value(x).zipWith(value(y), Integer::sum))).isEqualTo(11);
    }
  }

  @Test
  void aGrantAgainstACancelRunsAJobWholeOrNotAtAll() {
    for (int i = 0; i < RACES; i++) {
      Disposable holder = holding(body -> device.exclusively(List.of(x), body));
      Disposable job =
          device
              .execute(steps -> List.of(x, y).forEach(each -> steps.launch(add(each, 1))))
              .subscribe();

      RaceTestUtils.race(holder::dispose, job::dispose);

      assertThat(result(value(y)) - result(value(x))).isEqualTo(9);
    }
  }

  @Test
  void anAdmissionAgainstACancelLeavesNoReservation() {
    long before = device.memory().used();
    for (int i = 0; i < RACES; i++) {
      Disposable holder = holding(body -> device.using(MOST, scope -> body));
      Disposable waiter =
          device.using(MOST, scope -> allocateBytes(scope, 64).then(Mono.never())).subscribe();

      RaceTestUtils.race(holder::dispose, waiter::dispose);
    }
    long usedInside = result(device.using(MOST, scope -> Mono.just(device.memory().used())));
    assertThat(usedInside).isEqualTo(before + MOST);
  }

  @Test
  void aCloseAgainstAFenceFreesOnlyAfterTheWork() {
    for (int i = 0; i < RACES; i++) {
      // Too large for the pool, so the driver itself sees it freed.
      DeviceBuffer<int[]> buffer = result(allocateBytes(device, CAPACITY / 3));
      running(increase(buffer, 1));
      CompletableFuture<int[]> last = buffer.read(0, 1).toFuture();

      RaceTestUtils.race(kit::release, () -> result(buffer.close()));

      assertThat(result(last)).containsExactly(1);
    }
  }
}
