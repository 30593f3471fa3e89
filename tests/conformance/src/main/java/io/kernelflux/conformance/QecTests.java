package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.Detections;
import io.kernelflux.qec.Distance;
import io.kernelflux.qec.Distance.Bound;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Predictions;
import io.kernelflux.qec.Sampler;
import io.kernelflux.qec.Shots;
import io.kernelflux.qec.TallyCollector;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Tableau;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

interface QecTests extends OnDevice {
  /** Wider than a group has lanes, and with each kind of task: a gate, a sum, a coin and noise. */
  Circuit NOISY =
      Circuit.parse(
          """
          REPEAT 3 {
            H QUBITS
            ISWAP QUBITS
            DEPOLARIZE2(0.02) QUBITS
            X_ERROR(0.0001) QUBITS
            E(0.3) X0 Y1
            ELSE_CORRELATED_ERROR(0.5) Z2
            MR(0.001) QUBITS
            CX rec[-7] 5
            DETECTORS
            OBSERVABLE_INCLUDE(1) rec[-600] Z3
          }
          """
              .replace("QUBITS", each(600, qubit -> qubit + " "))
              .replace("DETECTORS", each(600, back -> "DETECTOR rec[-" + (back + 1) + "]\n")));

  @Test
  default void aSeedGivesTheJvmDevicesShots() {
    Sampler<Detections> sampler = Sampler.ofDetections(NOISY).withSeed(1).withBatch(700);
    Function<Device, Mono<List<Detections>>> batches =
        on -> sampler.sample(on, 100, 1000).collectList();

    assertThat(await(batches.apply(device())))
        .isEqualTo(await(Mono.usingWhen(Devices.open("jvm"), batches, Device::close)));
  }

  @Test
  default void aBellPairAgreesUnlessNoiseFlipsOneOfItsQubits() {
    Circuit circuit = Circuit.parse("H 0\nCX 0 1\nX_ERROR(0.1) 1\nM 0 !1");
    int[] counts = new int[4];

    await(
        Sampler.ofMeasurements(circuit)
            .withSeed(1)
            .sample(device(), 10_000)
            .doOnNext(
                batch -> Arrays.stream(batch.toLongArray()).forEach(shot -> counts[(int) shot]++))
            .last());

    assertThat(Arrays.stream(counts).asDoubleStream().toArray())
        .containsExactly(new double[] {500, 4500, 4500, 500}, within(150.0));
  }

  /**
   * On a GPU, the messages of the first ring fit in group memory, and those of the second do not.
   */
  @ParameterizedTest
  @ValueSource(ints = {70, 2500})
  default void aDecoderGivesTheJvmDevicesPredictions(int length) {
    ErrorModel.Builder ring = ErrorModel.builder();
    for (int i = 0; i < length; i++) {
      ring.error(0.01 + 0.01 * (i % 5), i, (i + 1) % length, ErrorModel.observable(i % 70));
      ring.error(0.02, i, (i + 2) % length, (i + 3) % length);
    }
    Decoder decoder = Decoder.relay(ring.build()).withLegs(2);
    Random random = new Random(1);
    String[] events = new String[2500 / length];
    for (int shot = 0; shot < events.length; shot++) {
      BitSet fired = new BitSet();
      random.ints(8, 0, length - 1).forEach(first -> fired.flip(first, first + 2));
      events[shot] = each(length, bit -> fired.get(bit) ? "1" : "0");
    }
    Function<Device, Mono<Predictions>> decoded = on -> decoder.decode(on, Shots.parse(events));

    Predictions predictions = await(decoded.apply(device()));

    assertThat(predictions.observables().toLongArray()).isNotEqualTo(new long[2 * events.length]);
    assertThat(predictions)
        .isEqualTo(await(Mono.usingWhen(Devices.open("jvm"), decoded, Device::close)));
  }

  @Test
  default void theBoundOfTheFiveQubitCodeFallsToThree() {
    Tableau checks = Tableau.parse("XZZX_ _XZZX X_XZZ ZX_XZ");
    Logicals heavy =
        new Logicals(checks, checks.firstRows(0), Tableau.parse("XXXXX"), Tableau.parse("ZZZZZ"));

    assertThat(await(Distance.bounds(device(), heavy, 0).map(Bound::weight).take(2).collectList()))
        .containsExactly(5, 3);
  }

  @Test
  default void aSeedGivesTheJvmDevicesTally() {
    Circuit vote =
        Circuit.parse(
            """
            X_ERROR(0.2) 0 1 2
            M 0 1 2
            DETECTOR rec[-1] rec[-2]
            DETECTOR rec[-2] rec[-3]
            OBSERVABLE_INCLUDE(70) rec[-1]
            """);
    Function<Device, Mono<Long>> shots =
        on ->
            TallyCollector.untilErrors(30)
                .withSeed(1)
                .collect(on, List.of(Experiment.named("vote", vote)))
                .last()
                .map(end -> end.tallies().get(0).shots());

    assertThat(await(shots.apply(device())))
        .isEqualTo(await(Mono.usingWhen(Devices.open("jvm"), shots, Device::close)));
  }

  private static String each(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
  }
}
