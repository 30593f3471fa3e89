package io.kernelflux.qec;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.ElementType;
import io.kernelflux.stabilizer.Circuit;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;

class DecoderTest extends OnBothShapes {
  /** BP+OSD-0 fails on 4.2% of this experiment's shots, which would be 21 of these. */
  @Test
  void failsLessOftenThanBpOsdOnABicycleCode() {
    ErrorModel model =
        await(ErrorModel.readOrDerive(bicycle("bb-72.stim.gz"), "bb-72", Assertions::fail));
    Predictions predictions = await(Decoder.relay(model).decode(asCpu, shots("detections", 252)));

    assertThat(predictions.failures(shots("observables", 12))).isLessThan(15);
  }

  /** With an observable for each error, the prediction is the solution itself. */
  @ParameterizedTest(name = "{0} checks, {1} errors on up to {2} each")
  @CsvSource({"1, 1, 1", "63, 130, 4", "265, 97, 26", "300, 50, 40", "6, 150, 3"})
  void solutionsExplainTheirShotsAndAreTheSameInBothShapes(int checks, int errors, int degree) {
    Random random = new Random(checks);
    BitSet[] columns = new BitSet[errors];
    Arrays.setAll(columns, error -> bits(random.ints(1 + random.nextInt(degree), 0, checks)));
    int[][] rows = new int[checks][];
    Arrays.setAll(
        rows, check -> IntStream.range(0, errors).filter(e -> columns[e].get(check)).toArray());
    int[][] identity =
        IntStream.range(0, errors).mapToObj(e -> new int[] {e}).toArray(int[][]::new);
    double[] priors = random.doubles(errors, 0.001, 0.1).toArray();
    priors[0] = 0.9;
    Decoder decoder = Decoder.relay(ErrorModel.ofChecks(rows, identity, priors)).withLegs(30);
    String[] events = new String[70];
    Arrays.setAll(
        events, shot -> text(sum(columns, bits(random.ints(shot % 9, 0, errors))), checks));

    Predictions found = await(decoder.decode(asCpu, Shots.parse(events)));

    assertThat(found.unconvergedCount()).isLessThan(events.length / 2);
    for (int shot = 0; shot < events.length; shot++) {
      String explained = text(sum(columns, found.observables().shot(shot)), checks);
      assertThat(explained)
          .isEqualTo(found.unconverged().get(shot, 0) ? "0".repeat(checks) : events[shot]);
    }
    assertThat(await(decoder.decode(asGpu, Shots.parse(events)))).isEqualTo(found);
  }

  @Test
  void aPredictionDependsOnTheSeedAndTheShotButNotOnItsBatch() {
    Circuit circuit = await(Circuit.read(bicycle("bb-72.stim.gz"), "bb-72"));
    Decoder decoder = Decoder.relay(ErrorModel.of(circuit)).withLegs(2);
    Shots shots = shots("detections", 252);
    // Of the sum of two shots, many take a second leg.
    String[] hard = new String[40];
    Arrays.setAll(
        hard,
        i ->
            text(
                sum(new BitSet[] {shots.shot(i), shots.shot(i + 40)}, bits(IntStream.of(0, 1))),
                252));
    Flux<Shots> whole = Flux.just(Shots.parse(hard));
    Flux<Shots> cut =
        Flux.just(
            Shots.parse(Arrays.copyOf(hard, 7)),
            Shots.parse(),
            Shots.parse(Arrays.copyOfRange(hard, 7, 40)));

    List<BitSet> expected = each(decoder.decode(asCpu, whole));

    assertThat(each(decoder.decode(asCpu, cut))).isEqualTo(expected);
    assertThat(each(decoder.withSeed(1).decode(asCpu, whole))).isNotEqualTo(expected);
  }

  @Test
  void aShotThatNoErrorsExplainIsReportedAndFails() {
    Decoder decoder =
        Decoder.relay(ErrorModel.parse("error(0.1) D0 D1 L0\ndetector D2")).withLegs(2);

    Predictions found = await(decoder.decode(asCpu, Shots.parse("000", "110", "100", "001")));

    assertThat(found.joined()).isEqualTo(Shots.parse("00", "10", "01", "01"));
    assertThat(found.failures(Shots.parse("0", "1", "0", "0"))).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', 0",
    "error(1) L0, '', 10",
    "error(1e-300) D0 L0, 1, 10",
    "error(0.5) D0 L0, 1, 10",
    "error(0) D0 L0, 1, 01"
  })
  void degenerateModelsDecode(String model, String events, String expected) {
    for (Device device : List.of(asCpu, asGpu)) {
      Decoder decoder = Decoder.relay(ErrorModel.parse(model)).withLegs(1);
      assertThat(await(decoder.decode(device, Shots.parse(events))).joined())
          .isEqualTo(Shots.parse(expected));
    }
  }

  @Test
  void aCancelEndsASearchThatWouldTakeHours() {
    Device device = Devices.jvm(DeviceOptions.defaults().withThreads(1));
    Decoder decoder = Decoder.relay(ErrorModel.parse("error(0.1) D0 D1")).withLegs(1_000_000);
    Shots hopeless = Shots.parse(Collections.nCopies(100_000, "10").toArray(String[]::new));
    Sinks.Empty<Void> started = Sinks.empty();
    Mono<Void> decoding =
        device.execute(
            job -> {
              DeviceBuffer<long[]> events = job.upload(ElementType.LONG, hopeless.words());
              job.inTurn(started::tryEmitEmpty);
              decoder.decode(job, events, hopeless.count(), 0);
            });

    StepVerifier.create(decoding.takeUntilOther(started.asMono()).then(device.close()))
        .verifyComplete();

    assertThat(device.memory().used()).isZero();
  }

  @Test
  void badArgumentsAreRefused() {
    Decoder decoder = Decoder.relay(ErrorModel.parse("error(0.1) D0 D1"));

    StepVerifier.create(decoder.decode(asCpu, Shots.parse("101")))
        .verifyErrorMessage("The model has 2 detectors, but a shot has 3 bits.");
    StepVerifier.create(
            asCpu.execute(job -> decoder.decode(job, job.scratch(ElementType.LONG, 2), 3, 0)))
        .verifyErrorMessage("2 longs do not hold 3 shots of 2 detectors.");
    assertThatThrownBy(() -> decoder.withLegs(0)).hasMessageContaining("from 1 to a million");
    assertThatThrownBy(() -> Decoder.relay(ErrorModel.parse("detector D999999999")))
        .hasMessageStartingWith("The decoder takes at most 16,777,216 detectors");
  }

  private static List<BitSet> each(Flux<Predictions> batches) {
    return await(
        batches
            .map(Predictions::joined)
            .concatMap(batch -> Flux.range(0, batch.count()).map(batch::shot))
            .collectList());
  }

  private static BitSet sum(BitSet[] terms, BitSet chosen) {
    BitSet sum = new BitSet();
    chosen.stream().forEach(term -> sum.xor(terms[term]));
    return sum;
  }

  private static BitSet bits(IntStream indices) {
    return indices.collect(BitSet::new, BitSet::set, BitSet::or);
  }

  private static String text(BitSet bits, int width) {
    return IntStream.range(0, width).mapToObj(bit -> bits.get(bit) ? "1" : "0").collect(joining());
  }

  private static Shots shots(String kind, int width) {
    InputStream file = bicycle("bb-72." + kind + ".01.gz");
    return await(ShotFiles.read(file, kind, ShotFormat.TEXT, width, 500).single());
  }

  static InputStream bicycle(String file) {
    return requireNonNull(DecoderTest.class.getResourceAsStream("bicycle/" + file));
  }

  static <T> T await(Mono<T> value) {
    return requireNonNull(value.block());
  }
}
