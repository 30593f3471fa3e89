package io.kernelflux.testkit;

import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DevicePool;
import io.kernelflux.Kernel;
import io.kernelflux.Reductions;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** A pool over devices that are held and broken. Closing each checks it for leaks. */
class DevicePoolFaultTest {
  private static final Kernel ONES = Kernel.of("KERNEL void ones(OUT(int) x) { x[INDEX] = 1; }");

  @AutoClose
  private final TestDevice small = TestDevice.open(DeviceOptions.defaults().withMemoryLimit(4096));

  @AutoClose
  private final TestDevice large =
      TestDevice.open(DeviceOptions.defaults().withMemoryLimit(1 << 20));

  private final DevicePool pool = DevicePool.of(List.of(small.device(), large.device()));

  @Test
  void jobsInFlightOnALostDeviceFinishElsewhere() {
    small.holdLaunches();

    StepVerifier.create(pool.runInOrder(Flux.range(1, 6), DevicePoolFaultTest::count))
        .then(() -> small.heldLaunch().block())
        .then(small::lose)
        .expectNext(1, 2, 3, 4, 5, 6)
        .verifyComplete();
    assertThat(pool.retired()).containsOnlyKeys(small.device());
    assertThat(pool.retired().get(small.device())).isInstanceOf(DeviceLostException.class);
  }

  @Test
  void aHeldDeviceKeepsOnlyItsTwoJobs() {
    small.holdLaunches();

    StepVerifier.create(pool.run(Flux.range(1, 20), DevicePoolFaultTest::count))
        .expectNextCount(18)
        .then(small::release)
        .expectNextCount(2)
        .verifyComplete();
    assertThat(small.launches("ones")).isEqualTo(2);
  }

  @Test
  void aJobTooLargeForOneDeviceRunsOnAnother() {
    StepVerifier.create(pool.runInOrder(Flux.just(5000, 6000, 7000), DevicePoolFaultTest::count))
        .expectNext(5000, 6000, 7000)
        .verifyComplete();
    assertThat(large.launches("ones")).isEqualTo(3);
    assertThat(pool.retired()).isEmpty();
  }

  @Test
  void aJobTooLargeForAllFailsWithEachRefusal() {
    StepVerifier.create(pool.run(Mono.just(1 << 20), DevicePoolFaultTest::count))
        .verifyErrorSatisfies(
            error -> {
              assertThat(error).isInstanceOf(DeviceMemoryException.class);
              assertThat(error.getSuppressed()).hasSize(2);
            });
    assertThat(pool.retired()).isEmpty();
  }

  @Test
  void aKernelsFaultIsNotRetried() {
    small.failNextLaunch("ones");

    StepVerifier.create(pool.run(Mono.just(1), DevicePoolFaultTest::count))
        .verifyError(DeviceException.class);
    assertThat(large.launches()).isZero();
    assertThat(pool.retired()).isEmpty();
  }

  @Test
  void aCancelLeavesNothingOnTheDevices() {
    small.holdLaunches();
    large.holdLaunches();

    StepVerifier.create(pool.runInOrder(Flux.range(1, 100), DevicePoolFaultTest::count))
        .then(() -> Mono.when(small.heldLaunch(), large.heldLaunch()).block())
        .thenCancel()
        .verify();
    for (TestDevice kit : List.of(small, large)) {
      kit.release();
      Leaks.assertNone(kit.device());
      assertThat(kit.launches("ones")).isBetween(1L, 2L);
    }
  }

  private static Mono<Integer> count(Device device, int length) {
    return device
        .<Number>submit(
            job -> {
              DeviceBuffer<int[]> x = job.scratch(INT, length);
              job.launch(ONES.over(length).with(x));
              return Reductions.sum(job, x);
            })
        .map(Number::intValue);
  }
}
