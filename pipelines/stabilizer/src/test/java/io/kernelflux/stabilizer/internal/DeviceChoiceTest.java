package io.kernelflux.stabilizer.internal;

import static io.kernelflux.LoopStrategy.AUTO;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceInfo.Type;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

class DeviceChoiceTest {
  private static final long GIB = 1L << 30;
  private static final DeviceOptions UNLIMITED = DeviceOptions.defaults();
  private static final DeviceInfo JVM = device("jvm", Type.JVM, 2, 4 * GIB, HOST_ASYNC);
  private static final List<DeviceInfo> MACHINE =
      List.of(
          JVM,
          device("cuda:0", Type.GPU, 20, GIB, HOST_ASYNC),
          device("opencl:0", Type.CPU, 2, 16 * GIB, HOST_ASYNC, HOST_SYNC));

  @Test
  void theJvmTakesWhatItFinishesBeforeAGpuStarts() {
    assertThat(state(10_000, AUTO).isSoonestOn(JVM)).isTrue();
    assertThat(state(20_000, AUTO).isSoonestOn(JVM)).isFalse();
    assertThat(state(20_000, AUTO).isSoonestOn(device("jvm", Type.JVM, 32, GIB))).isTrue();
    assertThat(new DeviceChoice(100, 1_000_000, AUTO, UNLIMITED).isSoonestOn(JVM)).isTrue();
  }

  @Test
  void aLongJobGoesToTheFastestDeviceWithRoom() {
    assertThat(state(20_000, AUTO).candidates(MACHINE))
        .containsExactly("cuda:0", "jvm", "opencl:0");
    assertThat(state(60_000, AUTO).candidates(MACHINE)).containsExactly("jvm", "opencl:0");
    assertThat(state(300_000, AUTO).candidates(MACHINE)).isEmpty();
  }

  @Test
  void evenAShortJobGoesWhereItsStrategyIs() {
    assertThat(state(5, HOST_SYNC).isSoonestOn(JVM)).isFalse();
    assertThat(state(5, HOST_SYNC).candidates(MACHINE)).containsExactly("opencl:0");
  }

  @Test
  void aDeviceThatDoesNotOpenIsPassedOver() {
    assertThat(describe(state(5, AUTO).openFirst(List.of("cuda:99"))).id()).isEqualTo("jvm");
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
  @CsvSource({"1, 1", "513, 513", "3, 100000", "100000, 3", "16384, 16384"})
  void theEstimateCoversWhatTheJobTakes(int rows, int qubits) {
    long[] identities = new long[2 * rows * PackedRows.wordsFor(qubits)];
    Tableau tableau = Tableau.fromPacked(qubits, identities, new int[rows]);

    Long peak =
        Mono.usingWhen(
                Devices.open("jvm"),
                jvm -> Stabilizers.on(jvm).canonicalize(tableau).map(done -> jvm.memory().peak()),
                Device::close)
            .block();

    assertThat(new DeviceChoice(rows, qubits, AUTO, UNLIMITED).bytesNeeded())
        .isBetween(peak, peak + GIB / 64);
  }

  private static DeviceChoice state(int qubits, LoopStrategy strategy) {
    return new DeviceChoice(qubits, qubits, strategy, UNLIMITED);
  }

  private static DeviceInfo describe(Mono<Device> opening) {
    return Mono.usingWhen(opening, device -> Mono.just(device.info()), Device::close).block();
  }

  private static DeviceInfo device(
      String id, Type type, int processors, long memory, LoopStrategy... strategies) {
    return new DeviceInfo(id, id, type, processors, memory, memory, List.of(strategies));
  }
}
