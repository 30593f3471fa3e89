package io.kernelflux.qec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DevicePool;
import io.kernelflux.Devices;
import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.testkit.Leaks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class TallyCollectorTest {
  private static final Device DEVICE = Devices.jvm();
  private static final Experiment NOISY = majorityVote(0.2);
  private static final TallyCollector SEEDED = TallyCollector.untilShots(3000).withSeed(1);

  @TempDir Path folder;

  @AfterEach
  void theDeviceHasItsMemoryBack() {
    Leaks.assertNone(DEVICE);
  }

  @AfterAll
  static void closeDevice() {
    DEVICE.close().block();
  }

  @Test
  void findsTheRateOfAMajorityVote() {
    List<Tally> tallies = tallies(SEEDED.collect(DEVICE, List.of(NOISY, majorityVote(0.1), NOISY)));

    assertThat(tallies).map(Tally::shots).containsExactly(3000L, 3000L);
    // Two or three of the qubits flip with probability 3p^2 - 2p^3.
    assertThat(tallies.get(0).rate()).isCloseTo(0.104, within(0.02));
    assertThat(tallies.get(1).rate()).isCloseTo(0.028, within(0.01));
    assertThat(tallies.get(0).metadata()).isEqualTo("{\"d\":3,\"p\":0.2}");
  }

  @Test
  void stopsAtTheSameShotOnAnyPool() {
    TallyCollector collector = TallyCollector.untilErrors(500).withSeed(1);
    Device narrow =
        requireNonNull(Devices.open("jvm", DeviceOptions.defaults().withThreads(1)).block());
    Tally alone = total(collector);
    Tally pooled =
        tallies(collector.collect(DevicePool.of(List.of(narrow, DEVICE), 3), List.of(NOISY)))
            .get(0);
    narrow.close().block();

    assertThat(alone.errors()).isEqualTo(500);
    assertThat(countsOf(pooled)).isEqualTo(countsOf(alone));
    assertThat(total(SEEDED.withMaxShots(alone.shots() - 1)).errors()).isEqualTo(499);
  }

  @Test
  void aShotThatDoesNotConvergeIsReportedAndFails() {
    // This decoder knows no error that fires the second detector.
    ErrorModel blind = ErrorModel.parse("error(0.1) D0 L0\ndetector D1");
    Tally tally = total(SEEDED.withDecoder(model -> Decoder.relay(blind).withLegs(1)));

    assertThat(tally.unconverged() / 3000.0).isCloseTo(2 * 0.2 * 0.8, within(0.03));
    assertThat(tally.errors()).isGreaterThan(tally.unconverged());
  }

  @Test
  void progressStartsAtNothingAndRisesToAll() {
    List<Double> fractions =
        SEEDED
            .collect(DEVICE, List.of(NOISY))
            .map(TallyCollector.Progress::fraction)
            .toStream()
            .toList();
    assertThat(fractions).isSorted().startsWith(0.0).endsWith(1.0).doesNotHaveDuplicates();
  }

  @Test
  void resumesFromAFileThatWasCutAnywhere() throws IOException {
    Path file = folder.resolve("stats.csv");
    TallyCollector resuming = SEEDED.withMaxShots(60).resumingFrom(file);
    total(resuming.withMaxShots(25));
    Tally whole = total(resuming);
    byte[] text = Files.readAllBytes(file);
    assertThat(countsOf(whole)).isEqualTo(countsOf(total(SEEDED.withMaxShots(60))));

    // Every byte of the last cells, and some of the rest.
    for (int kept = text.length; kept >= 0; kept -= text.length - kept < 30 ? 1 : 13) {
      Files.write(file, Arrays.copyOf(text, kept));
      assertThat(countsOf(total(resuming))).as("%d bytes", kept).isEqualTo(countsOf(whole));
      assertThat(TallyFiles.read(file).block())
          .map(TallyCollectorTest::countsOf)
          .containsExactly(countsOf(whole));
    }
  }

  @Test
  void keepsTheRowsOfOtherPrograms() throws IOException {
    String sinters =
        "\uFEFF     shots,    errors,  discards, seconds,decoder,strong_id,json_metadata,"
            + "custom_counts\r\n      1000,         7,         0,    0.25,pymatching,f00d,null,";
    Path file = Files.writeString(folder.resolve("stats.csv"), sinters);

    total(SEEDED.resumingFrom(file));

    assertThat(file).content(UTF_8).startsWith(sinters + "\n");
    assertThat(TallyFiles.read(file).block()).map(Tally::shots).containsExactly(1000L, 3000L);
  }

  @Test
  void leavesAFileOfAnotherKindAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.txt"), "Dear diary");
    StepVerifier.create(SEEDED.resumingFrom(file).collect(DEVICE, List.of(NOISY)))
        .verifyError(FileFormatException.class);
    assertThat(file).hasContent("Dear diary");
  }

  @Test
  void refusesAFileThatIsInUse() {
    Flux<TallyCollector.Progress> collection =
        SEEDED.resumingFrom(folder.resolve("stats.csv")).collect(DEVICE, List.of(NOISY));
    StepVerifier.create(collection, 1)
        .expectNextCount(1)
        .then(
            () ->
                assertThatThrownBy(collection::blockLast)
                    .hasMessageContaining("another collection"))
        .thenCancel()
        .verify();
  }

  @ParameterizedTest
  @CsvSource({
    "X_ERROR(0.1) 0;M 0, no observable",
    "M 0;OBSERVABLE_INCLUDE(0) rec[-1], limit its shots",
    "H 0;M(0.1) 0;OBSERVABLE_INCLUDE(0) rec[-1], deterministic"
  })
  void refusesAHopelessExperimentBeforeAnyShot(String text, String cause) {
    Experiment bad = Experiment.named("bad.stim", Circuit.parse(text.replace(';', '\n')));
    StepVerifier.create(TallyCollector.untilErrors(1).collect(DEVICE, List.of(NOISY, bad)))
        .verifyErrorSatisfies(
            failure ->
                assertThat(failure)
                    .hasMessageStartingWith("bad.stim: ")
                    .hasMessageContaining(cause));
  }

  private static Experiment majorityVote(double p) {
    String text =
        """
        X_ERROR(%s) 0 1 2
        M 0 1 2
        DETECTOR rec[-1] rec[-2]
        DETECTOR rec[-2] rec[-3]
        OBSERVABLE_INCLUDE(0) rec[-1]
        """;
    return Experiment.named("codes/d=3.stim", Circuit.parse(text.formatted(p)));
  }

  private static Tally total(TallyCollector collector) {
    return tallies(collector.collect(DEVICE, List.of(NOISY))).get(0);
  }

  private static List<Tally> tallies(Flux<TallyCollector.Progress> collection) {
    return requireNonNull(collection.blockLast()).tallies();
  }

  private static List<Object> countsOf(Tally tally) {
    return List.of(tally.shots(), tally.errors(), tally.counts());
  }
}
