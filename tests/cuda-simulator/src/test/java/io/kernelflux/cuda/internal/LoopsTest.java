package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.LoopStrategy.AUTO;
import static io.kernelflux.LoopStrategy.DEVICE_LAUNCH;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.Recording;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** What the strategies ask of the driver. The conformance suite has their results. */
@OnSimulator
class LoopsTest {
  private static final Kernel COUNT =
      Kernel.of("KERNEL void count(INOUT(int) x) { x[INDEX] += 1; }").withLanes(1);

  private final Simulator simulator = Simulator.get();
  private Device device;

  @BeforeEach
  void open() {
    device = Devices.open("cuda").block();
    simulator.logCalls();
  }

  @AfterEach
  void close() {
    device.close().block();
  }

  @Test
  void aLongLoopOfTheHostsReplaysOneGraph() {
    StepVerifier.create(count(HOST_ASYNC, 1, 1, 20_000)).expectNext(20_000).verifyComplete();

    assertThat(simulator.calls())
        .containsOnlyOnce("cuStreamBeginCapture")
        .contains("cuGraphLaunch");
  }

  @Test
  void aRecordingBecomesAGraphAtItsSecondReplay() {
    DeviceBuffer<int[]> x = device.allocate(INT, 1).block();
    Recording twice = Recording.of(COUNT.over(1).with(x), COUNT.over(1).with(x));

    assertThat(device.replay(twice).repeat(3).then(x.read()).block()).containsExactly(8);
    assertThat(simulator.calls()).filteredOn("cuGraphLaunch"::equals).hasSize(3);
  }

  @Test
  void autoTakesTheBarrierUnlessThePhasesHideTheirLaunches() {
    StepVerifier.create(count(AUTO, 1, 1, 2)).expectNext(2).verifyComplete();
    assertThat(simulator.calls()).contains("cuLaunchCooperativeKernel");

    simulator.logCalls();
    StepVerifier.create(count(AUTO, 17 << 20, 1, 2)).expectNext(2).verifyComplete();
    assertThat(simulator.calls()).doesNotContain("cuLaunchCooperativeKernel");
  }

  /** How long a chunk would be by its time depends on the machine, so this counts the chunks. */
  @Test
  void loopsOnEveryStreamKeepFewLaunchesFromTheDevicePending() {
    int iterations = 2000;

    List<Integer> counts =
        Flux.range(0, 4).flatMap(i -> count(DEVICE_LAUNCH, 1, 3, iterations)).collectList().block();

    assertThat(counts).hasSize(4).containsOnly(3 * iterations);
    long chunks = simulator.calls().stream().filter("cuLaunchKernel"::equals).count();
    assertThat(4.0 * iterations * (3 + 1) / chunks)
        .as("launches in a chunk")
        .isLessThanOrEqualTo(64);
  }

  /** Each phase adds one to the first element of a buffer. */
  private Mono<Integer> count(LoopStrategy strategy, int length, int phases, int iterations) {
    return device
        .<int[]>submit(
            job -> {
              DeviceBuffer<int[]> x = job.scratch(INT, length);
              Launch[] launches = new Launch[phases];
              Arrays.fill(launches, COUNT.over(1).with(x));
              job.fill(x, 0, 1, 0);
              job.loop(Loop.upTo(iterations, launches).withStrategy(strategy));
              return job.read(x, 0, 1);
            })
        .map(first -> first[0]);
  }
}
