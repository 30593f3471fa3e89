package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.testkit.TestDevice;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** The distributions of outcomes, against those that Stim sampled. */
class CircuitNoiseTest {
  private static final int SHOTS = 2_000;

  private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterEach
  void noMemoryIsLeft() {
    kit.close();
  }

  static String[] vectors() throws IOException {
    try (InputStream in = CircuitNoiseTest.class.getResourceAsStream("/stim/outcomes.txt")) {
      return new String(in.readAllBytes(), UTF_8).split("====");
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("vectors")
  void eachRecordComesUpAsOftenAsInStim(String vector) {
    String[] parts = vector.split("----", 2);
    Circuit circuit = Circuit.parse(parts[0]);
    int[] inMillion =
        Arrays.stream(parts[1].strip().split(" ")).mapToInt(Integer::parseInt).toArray();
    Circuit shot = Circuit.builder().append(Gate.R, 0, 1, 2, 3).append(circuit).build();

    BitSet outcomes =
        stabilizers
            .run(Circuit.builder().repeat(SHOTS, shot).build(), 1)
            .block()
            .measurements()
            .toBitSet();

    int[] counts = new int[inMillion.length];
    for (int at = 0; at < SHOTS; at++) {
      BitSet record = outcomes.get(at * circuit.measurements(), (at + 1) * circuit.measurements());
      counts[record.stream().map(bit -> 1 << bit).sum()]++;
    }
    for (int record = 0; record < counts.length; record++) {
      double expected = inMillion[record] * 1e-6 * SHOTS;
      assertThat((double) counts[record])
          .as("record %d of%s", record, parts[0])
          .isCloseTo(expected, within(expected == 0 ? 0 : 4 * Math.sqrt(expected) + 2));
    }
  }

  @Test
  void oneSeedGivesNewNoiseEachTime() {
    Circuit coins = Circuit.parse("REPEAT 64 {\nMPAD(0.5) 0\n}");

    Mono<Boolean> same =
        stabilizers.using(
            Tableau.parse("Z"),
            t -> Mono.zip(t.apply(coins, 1), t.apply(coins, 1), Object::equals));

    StepVerifier.create(same).expectNext(false).verifyComplete();
  }

  @Test
  void aCancelDuringTheNoiseLeavesTheTableauAsItWas() {
    Tableau state = Tableau.random(3, 1);
    Circuit endless = Circuit.parse("H 0\nREPEAT 4000000000 {\nX_ERROR(0.5) 1\n}");
    DeviceTableau tableau = stabilizers.upload(state).block();
    kit.holdLaunches();

    CompletableFuture<Measurements> applied = tableau.apply(endless, 1).toFuture();
    while (kit.launches("carryFrame") < 2) {
      kit.heldLaunch().block();
      kit.step(1);
    }
    applied.cancel(true);
    kit.release();

    assertThat(tableau.download().block()).isEqualTo(state);
    tableau.close().block();
  }

  @Test
  void feedbackNeedsItsOutcome() {
    StepVerifier.create(stabilizers.run(Circuit.parse("M 0\nCX rec[-2] 1"), 1))
        .verifyErrorMessage(
            "Line 2 of text has CX with rec[-2], but the outcomes before it number only 1.");
  }
}
