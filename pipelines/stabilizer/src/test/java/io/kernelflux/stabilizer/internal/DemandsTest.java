package io.kernelflux.stabilizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.internal.choice.DeviceChoice;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

class DemandsTest {
  private static final long GIB = 1L << 30;
  private static final DeviceOptions UNLIMITED = DeviceOptions.defaults();

  @ParameterizedTest
  @CsvSource({
    "5, 5, 2, true",
    "10000, 10000, 2, true",
    "20000, 20000, 2, false",
    "20000, 20000, 32, true",
    "100, 1000000, 2, true",
    "1, 16000001, 2, true",
    "200000, 100, 2, true"
  })
  void theJvmTakesTheTableauxThatItEndsBeforeAGpuWould(
      int rows, int qubits, int threads, boolean stays) {
    DeviceOptions limits = UNLIMITED.withThreads(threads);

    assertThat(new DeviceChoice(Demands.toCanonicalize(rows, qubits), limits).staysOnJvm())
        .isEqualTo(stays);
  }

  @Test
  void aWideTableauPaysOnAGpuForEachPanel() {
    Demand wide = Demands.toCanonicalize(1000, 10_000_000);

    assertThat(wide.gpuSeconds()).isGreaterThan(wide.coreSeconds());
  }

  @ParameterizedTest
  @CsvSource({
    "4096, 4e5, 0, true",
    "4096, 4e8, 0, false",
    "20000, 1e4, 0, true",
    "17, 1e9, 1e8, true"
  })
  void aCircuitIsJudgedByItsWorkAndNotByItsWidth(
      int qubits, double operations, double measuredLayers, boolean stays) {
    Demand demand = Demands.toSimulate(qubits, operations, measuredLayers);

    assertThat(new DeviceChoice(demand, UNLIMITED.withThreads(2)).staysOnJvm()).isEqualTo(stays);
  }

  @ParameterizedTest
  @CsvSource({"1000000000", "1"})
  void opensTheJvmDeviceWithItsLimitsWhetherOrNotTheJobFits(long memory) {
    DeviceOptions limits = UNLIMITED.withThreads(3).withMemoryLimit(memory);

    DeviceInfo opened =
        describe(
            Stabilizers.openDeviceFor(Tableau.parse("XX ZZ"), CanonicalOptions.defaults(), limits));

    assertThat(opened.id()).isEqualTo("jvm");
    assertThat(opened.processors()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1",
    "513, 513",
    "3, 100000",
    "1, 4000000",
    "300, 100000",
    "100000, 3",
    "16384, 16384"
  })
  void theEstimateCoversWhatTheJobTakes(int rows, int qubits) {
    long[] identities = new long[2 * rows * PackedRows.wordsFor(qubits)];
    Tableau tableau = Tableau.fromPacked(qubits, identities, new int[rows]);

    Long peak =
        Mono.usingWhen(
                Devices.open("jvm"),
                jvm -> Stabilizers.on(jvm).canonicalize(tableau).map(done -> jvm.memory().peak()),
                Device::close)
            .block();

    assertThat(Demands.toCanonicalize(rows, qubits).bytes()).isBetween(peak, peak + GIB / 64);
  }

  private static DeviceInfo describe(Mono<Device> opening) {
    return Mono.usingWhen(opening, device -> Mono.just(device.info()), Device::close).block();
  }
}
