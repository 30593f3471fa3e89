package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.AUTO;
import static io.kernelflux.LoopStrategy.DEVICE_LAUNCH;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

/** What each strategy asks of the driver. No kernel runs, so every loop ends at its bound. */
@OnStubDriver
class StubDriverLoopsTest {
  private static final Kernel COUNT =
      Kernel.of("KERNEL void count(INOUT(int) x) { x[INDEX] += 1; }");
  private static final int LANES = 256;

  private StubCuda stub;
  private Device device;

  @BeforeEach
  void open() {
    stub = StubCuda.load();
    device = Devices.open("cuda").block();
  }

  @AfterEach
  void close() {
    device.close().block();
  }

  @Test
  void eachStrategyLaunchesWhatItShouldAndNoBarrierMoreGroupsThanRunAtOnce() {
    for (LoopStrategy barrier : List.of(NATIVE_BARRIER, ATOMIC_BARRIER)) {
      assertThat(launchesOf(barrier, 5, 2)).containsOnly("kf_loop<<<5, 256>>>");
      assertThat(launchesOf(barrier, 5000, 2)).containsOnly("kf_loop<<<1056, 256>>>");
    }
    assertThat(launchesOf(DEVICE_LAUNCH, 5000, 2)).containsOnly("kf_loop<<<1, 1>>>");
    assertThat(launchesOf(HOST_SYNC, 5000, 2)).hasSize(2).containsOnly("count<<<5000, 256>>>");

    assertThat(launchesOf(HOST_ASYNC, 1, 5000)).hasSize(5000).containsOnly("count<<<1, 256>>>");
    assertThat(stub.calls()).containsOnlyOnce("cuStreamBeginCapture").contains("cuGraphLaunch");
  }

  @Test
  void autoTakesTheBarrierUnlessThePhasesHideTheirLaunches() {
    assertThat(launchesOf(AUTO, 5, 2)).containsOnly("kf_loop<<<5, 256>>>");
    assertThat(stub.calls()).contains("cuLaunchCooperativeKernel");

    assertThat(launchesOf(AUTO, 70_000, 2)).containsOnly("count<<<70000, 256>>>");
  }

  private List<String> launchesOf(LoopStrategy strategy, int groups, int iterations) {
    int logged = stub.launchLog().length();
    long length = (long) groups * LANES;
    stub.forgetCalls();
    StepVerifier.create(
            device.<Integer>submit(
                job -> {
                  Loop loop =
                      Loop.upTo(iterations, COUNT.over(length).with(job.scratch(INT, length)));
                  return job.loop(loop.withStrategy(strategy));
                }))
        .expectNext(iterations)
        .verifyComplete();
    return stub.launchLog().substring(logged).lines().toList();
  }
}
