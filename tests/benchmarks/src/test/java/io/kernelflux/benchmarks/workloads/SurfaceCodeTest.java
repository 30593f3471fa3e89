package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.qec.Sampler;
import io.kernelflux.stabilizer.Stabilizers;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SurfaceCodeTest {
  private static final int DISTANCE = 5;
  private static final int CHECKS = DISTANCE * DISTANCE - 1;

  /** They would not if the schedule of CX gates were wrong, and the workload would be another. */
  @Test
  void everyRoundOfTheMemoryRepeatsTheFirstRoundsOutcomes() {
    Device device = Devices.jvm();
    String outcomes =
        await(Stabilizers.on(device).run(SurfaceCode.memory(DISTANCE), 1))
            .measurements()
            .toString();
    device.close().block();

    assertThat(outcomes).contains("1").startsWith(outcomes.substring(0, CHECKS).repeat(DISTANCE));
  }

  @Test
  void onlyNoiseFiresTheDetectorsOrFlipsTheObservable() {
    Device device = Devices.jvm();
    Function<Double, long[]> shots =
        noise ->
            await(
                    Sampler.ofDetections(SurfaceCode.noisyMemory(DISTANCE, noise))
                        .withSeed(1)
                        .sample(device, 64)
                        .single())
                .joined()
                .toLongArray();

    assertThat(shots.apply(0.0)).containsOnly(0);
    assertThat(shots.apply(0.1)).doesNotContain(0);
    device.close().block();
  }
}
