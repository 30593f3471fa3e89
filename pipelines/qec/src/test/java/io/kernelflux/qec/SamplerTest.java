package io.kernelflux.qec;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.testkit.Leaks;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class SamplerTest {
  private static final Device DEVICE = requireNonNull(Devices.open("jvm").block());
  private static final Circuit NOISY =
      Circuit.parse(
          """
          REPEAT 40 {
            H 0
            DEPOLARIZE2(0.1) 0 1
            M 0 1
            DETECTOR rec[-1]
            DETECTOR rec[-2]
            OBSERVABLE_INCLUDE(2) rec[-1]
          }
          """);

  @AfterEach
  void theDeviceHasItsMemoryBack() {
    Leaks.assertNone(DEVICE);
  }

  @AfterAll
  static void closeDevice() {
    DEVICE.close().block();
  }

  /** The whole distribution, and so every rate and correlation, within five standard deviations. */
  @ParameterizedTest(name = "{1}")
  @CsvFileSource(resources = "outcomes/outcomes.txt", delimiter = '|', maxCharsPerColumn = 10_000)
  void agreesWithStim(String kind, String text, String counts) {
    int shots = 50_000;
    Circuit circuit = Circuit.parse(text.replace(';', '\n'));
    Flux<Shots> batches =
        kind.equals("measurements")
            ? Sampler.ofMeasurements(circuit).withSeed(1).sample(DEVICE, shots)
            : Sampler.ofDetections(circuit)
                .withSeed(1)
                .sample(DEVICE, shots)
                .map(Detections::joined);
    int[] stims = Stream.of(counts.split(" ")).mapToInt(Integer::parseInt).toArray();
    int[] ours = new int[stims.length];
    for (Shots batch : batches.toIterable()) {
      assertThat(1 << batch.width()).isEqualTo(stims.length);
      Arrays.stream(batch.words()).forEach(outcome -> ours[(int) outcome]++);
    }

    int total = Arrays.stream(stims).sum();
    for (int outcome = 0; outcome < stims.length; outcome++) {
      double pooled = (double) (stims[outcome] + ours[outcome]) / (total + shots);
      double deviation = Math.sqrt(pooled * (1 - pooled) * (1.0 / total + 1.0 / shots));
      assertThat((double) ours[outcome] / shots)
          .as("outcome %d", outcome)
          .isCloseTo((double) stims[outcome] / total, within(5 * deviation));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 2e-4, 3e-4, 0.001, 0.03})
  void rareErrorsComeAtTheirRate(double probability) {
    int width = 1000;
    String qubits =
        IntStream.range(0, width / 10).mapToObj(Integer::toString).collect(Collectors.joining(" "));
    long shots = (long) Math.min(100 / probability, 100_000);
    Circuit circuit = Circuit.parse("REPEAT 10 {\nM(%s) %s\n}".formatted(probability, qubits));

    long ones =
        Sampler.ofMeasurements(circuit)
            .withSeed(2)
            .sample(DEVICE, shots)
            .toStream()
            .mapToLong(batch -> BitSet.valueOf(batch.words()).cardinality())
            .sum();

    double expected = probability * width * shots;
    assertThat((double) ones).isCloseTo(expected, within(4 * Math.sqrt(expected)));
  }

  @Test
  void aShotDependsOnlyOnTheSeedAndItsNumber() {
    Sampler<Detections> sampler = Sampler.ofDetections(NOISY).withSeed(3);
    List<BitSet> whole = shotsOf(sampler.sample(DEVICE, 1500));

    assertThat(whole).hasSize(1500).doesNotHaveDuplicates();
    assertThat(shotsOf(sampler.withBatch(77).sample(DEVICE, 1500))).isEqualTo(whole);
    assertThat(shotsOf(sampler.sample(DEVICE, 511, 600))).isEqualTo(whole.subList(511, 1111));
    assertThat(shotsOf(sampler.withSeed(4).sample(DEVICE, 100))).doesNotContainAnyElementsOf(whole);
  }

  @Test
  void drawsEndlessShotsOnRequest() {
    StepVerifier.create(Sampler.ofMeasurements(NOISY).sample(DEVICE, Long.MAX_VALUE), 3)
        .expectNextCount(3)
        .thenCancel()
        .verify();
  }

  @Test
  void samplesNothingFromAnEmptyCircuit() {
    Shots empty = Shots.parse("", "");
    StepVerifier.create(Sampler.ofMeasurements(Circuit.parse("")).sample(DEVICE, 2))
        .expectNext(empty)
        .verifyComplete();
    StepVerifier.create(Sampler.ofDetections(Circuit.parse("M 0")).sample(DEVICE, 2))
        .expectNext(new Detections(empty, empty))
        .verifyComplete();
    StepVerifier.create(Sampler.ofDetections(NOISY).sample(DEVICE, 0)).verifyComplete();
  }

  @Test
  void aQubitThatIsNeverUsedTakesNoMemory() {
    Circuit sparse = Circuit.parse("X_ERROR(1) 16000000\nM 16000000\nDETECTOR rec[-1]");
    Sampler<Detections> sampler = Sampler.ofDetections(sparse);

    assertThat(sampler.demandOf(1).bytes()).isLessThan(100_000);
    StepVerifier.create(sampler.sample(DEVICE, 1).map(Detections::joined))
        .expectNext(Shots.parse("1"))
        .verifyComplete();
  }

  @Test
  void aQubitThatIsNeverUsedIsNoPartOfTheReferenceShot() {
    Circuit sparse =
        Circuit.parse(
            """
            MPAD 1 0
            CX rec[-2] 16000000
            REPEAT 2 {
              CX 16000000 7
              MPP !Z7*Z16000000 Z1
            }
            """);
    StepVerifier.create(Sampler.ofMeasurements(sparse).sample(DEVICE, 1))
        .expectNext(Shots.parse("101000"))
        .verifyComplete();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          REPEAT 20000000 {;M 0;}                | 20,000,000 measurements
          REPEAT 1000000000 {;H 0;}              | 1,000,000,000 turns of loops
          REPEAT 4000000 {;DEPOLARIZE1(1) 0 1;}  | elementary steps
          DETECTOR rec[-1]                       | rec[-1]
          """)
  void refusesACircuitBeforeItRuns(String text, String message) {
    Circuit circuit = Circuit.parse(text.replace(';', '\n'));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Sampler.ofMeasurements(circuit))
        .withMessageContaining(message);
  }

  private static List<BitSet> shotsOf(Flux<Detections> batches) {
    return batches
        .map(Detections::joined)
        .toStream()
        .flatMap(batch -> IntStream.range(0, batch.count()).mapToObj(batch::shot))
        .toList();
  }
}
