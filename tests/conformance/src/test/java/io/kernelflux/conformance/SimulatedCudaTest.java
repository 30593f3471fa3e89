package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceCheck;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.Texture;
import io.kernelflux.simulator.Simulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** The suite on the CUDA back end, with the simulator for its driver. */
class SimulatedCudaTest extends Suite implements LargeStateTests {
  @Override
  Mono<Device> open(DeviceOptions options) {
    Simulator unused = Simulator.get();
    return Devices.open("cuda", options);
  }

  /** Three tiles. */
  @Override
  public int largestQubits() {
    return 1030;
  }

  @Override
  public int sideOfVendorsBlocks() {
    return 20;
  }

  /** Each kind takes the simulator five seconds. Intel's runtime has these kernels on all kinds. */
  @Override
  @ParameterizedTest
  @EnumSource(names = {"DEPENDENT", "LATE_PIVOTS"})
  public void randomTableauxMatchTheReference(Texture texture) {
    super.randomTableauxMatchTheReference(texture);
  }

  @AfterEach
  void requireNoComplaint() {
    String complaints = Simulator.get().complaints();
    Simulator.get().forgetComplaints();
    assertThat(complaints).isEmpty();
  }

  /** The other tests run under whichever strategies the device lists. */
  @Test
  void theDeviceIsSimulatedAndHasAllFiveStrategies() {
    assertThat(device().info().name()).startsWith("Simulated");
    assertThat(strategies()).hasSize(5);
  }

  @UnderEachStrategy
  void theExamplesLoopsHaveNoRaceAndStayInBounds(LoopStrategy strategy) {
    StepVerifier.create(ExampleWorkloads.loops(device(), strategy)).verifyComplete();
  }

  @Test
  void everyKernelOfThePipelinesHasNoRaceAndStaysInBounds() {
    StepVerifier.create(PipelineWorkloads.all(device())).verifyComplete();
  }

  @Test
  void autoTakesItOnlyWithADriverThatHasPassedTheCheck() {
    Simulator simulator = Simulator.get();
    DeviceCheck passed = await(Devices.check("cuda"));
    assertThat(passed.passed()).as(passed.report()).isTrue();
    assertThat(passed.report())
        .contains("libcublas.so", "libcusolver.so", "vendor's products", "vendor's factorizations");
    assertThat(chosenByAuto()).isEqualTo("cuda:0");

    simulator.setDriverVersion(13050);
    assertThat(chosenByAuto()).isNotEqualTo("cuda:0");
    simulator.setDriverVersion(13040);
  }

  private static String chosenByAuto() {
    return await(
        Mono.usingWhen(Devices.open("auto"), on -> Mono.just(on.info().id()), Device::close));
  }
}
