package io.kernelflux.stabilizer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.testkit.TestDevice;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** Launches, cancels, faults and refusals of circuits, on a device that is stepped by hand. */
class CircuitsTest {
  private static final Tableau STATE = Tableau.random(16, 1);
  private static final Circuit ENDLESS = Circuit.parse("REPEAT 4000000000 {\nH 0\nS 1\nCX 0 1\n}");

  private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterEach
  void noMemoryIsLeft() {
    kit.close();
  }

  @Test
  void aChainOfDependentGatesIsOneLaunch() {
    Circuit.Builder chain = Circuit.builder().append(Gate.H, 0);
    range(0, 999).forEach(qubit -> chain.append(Gate.CX, qubit, qubit + 1));

    Tableau ghz = await(stabilizers.run(chain.build())).tableau();

    assertThat(ghz.row(0)).isEqualTo("+" + "X".repeat(1000));
    // The rest were queued before the loop was seen to end, and do nothing.
    assertThat(kit.launches("applyGates")).isLessThan(20);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 25})
  void aCancelLeavesTheTableauAsItWas(int launches) {
    DeviceTableau tableau = await(stabilizers.upload(STATE));
    kit.holdLaunches();
    kit.step(launches);
    CompletableFuture<Void> applied = tableau.apply(ENDLESS).toFuture();
    kit.heldLaunch().block();

    applied.cancel(true);
    kit.release();

    assertThat(await(tableau.download())).isEqualTo(STATE);
    tableau.close().block();
  }

  @Test
  void blocksAreCountedOffAcrossIterations() {
    Circuit turns = Circuit.parse("H 0\nREPEAT 10001 {\nREPEAT 3 {\nS 0\n}\n}");

    assertThat(await(stabilizers.run(turns)).tableau()).isEqualTo(Tableau.parse("-Y"));
  }

  @Test
  void blocksThatDoNothingTakeNoTime() {
    Circuit idle = Circuit.parse("REPEAT 4000000000 {\nH 0 0\nREPEAT 1000000000000 {\nH\n}\n}");

    assertThat(await(stabilizers.run(idle)).tableau()).isEqualTo(Tableau.parse("Z"));
  }

  @Test
  void progressRisesToOne() {
    List<Double> fractions = new CopyOnWriteArrayList<>();
    Circuit circuit = Circuit.parse("REPEAT 100000 {\nH 0\nCX 0 1\n}\nM 0");

    await(stabilizers.run(circuit, 1, fractions::add));

    assertThat(fractions).isSorted().endsWith(1.0).allMatch(fraction -> fraction > 0);
  }

  @Test
  void aFaultMarksTheTableau() {
    kit.failNextLaunch("applyGates");

    Mono<Tableau> afterwards =
        stabilizers.using(
            STATE, t -> t.apply(Circuit.of(Gate.H, 0)).onErrorComplete().then(t.download()));

    StepVerifier.create(afterwards).verifyError(DeviceException.class);
  }

  @Test
  void aUnitaryCircuitCanBeAStepOfAJob() {
    Mono<Tableau> bell =
        stabilizers.using(
            Tableau.parse("-Z_ _Z"),
            state ->
                kit.device()
                    .submit(
                        job -> {
                          state.applyIn(job, Circuit.of(Gate.H, 1));
                          Supplier<Pivots> unused = state.canonicalizeIn(job);
                          state.applyIn(job, Circuit.of(Gate.CX, 1, 0));
                          return state.downloadIn(job);
                        }));

    StepVerifier.create(bell).expectNext(Tableau.parse("XX -ZZ")).verifyComplete();
    assertRefused(asAStep(Circuit.of(Gate.M, 0)), "Only a unitary circuit");
    assertRefused(asAStep(Circuit.of(Gate.H, 16)), "only qubits 0 to 15");
  }

  @Test
  void randomOutcomesNeedASeed() {
    Circuit reset = Circuit.of(Gate.R, 0);

    assertRefused(stabilizers.run(reset), "Give a seed");
    assertRefused(stabilizers.run(Circuit.parse("Z_ERROR(0.1) 0")), "Give a seed");
    assertRefused(stabilizers.using(STATE, tableau -> tableau.apply(reset)), "Give a seed");
  }

  @Test
  void aMixedStateNeedsRowsForTheRankThatItGains() {
    Circuit both = Circuit.of(Gate.M, 0, 1);
    Tableau code = Tableau.parse("ZZ");

    assertRefused(stabilizers.using(code, t -> t.apply(both, 1)), "2 independent rows");
    StepVerifier.create(
            stabilizers.using(code, t -> t.apply(both, 1).onErrorComplete().then(t.download())))
        .expectNext(code)
        .verifyComplete();
    assertThat(await(stabilizers.using(code.withSpareRows(), t -> t.apply(both, 1))).toString())
        .isIn("00", "11");
    assertThat(await(stabilizers.run(Tableau.parse("___"), Circuit.of(Gate.R, 2), 1)).tableau())
        .isEqualTo(Tableau.parse("__Z"));
  }

  @Test
  void aPureStateMayHaveDependentRows() {
    Circuit both = Circuit.of(Gate.M, 0, 1);

    Measurements outcomes =
        await(stabilizers.using(Tableau.parse("__ -ZZ Z_ -_Z"), t -> t.apply(both, 1)));
    assertThat(outcomes).hasToString("01");
  }

  @Test
  void aFullDeviceRefusesBeforeAnyLaunch() {
    try (TestDevice small = TestDevice.open(DeviceOptions.defaults().withMemoryLimit(1 << 20))) {
      StepVerifier.create(Stabilizers.on(small.device()).run(Circuit.of(Gate.H, 1999)))
          .verifyError(DeviceMemoryException.class);
      assertThat(small.launches()).isZero();
    }
  }

  @Test
  void outcomesAreTheSameInEveryView() {
    Circuit circuit = Circuit.parse("REPEAT 10000 {\nM 0 !0\n}");
    Measurements outcomes = await(stabilizers.run(circuit, 1)).measurements();
    ByteArrayOutputStream line = new ByteArrayOutputStream();

    outcomes.write(line).block();

    assertThat(outcomes).hasToString("01".repeat(10_000));
    assertThat(line).hasToString(outcomes + "\n");
    assertThat(outcomes.toBitSet().stream()).hasSize(10_000).allMatch(index -> index % 2 == 1);
  }

  private Mono<Void> asAStep(Circuit circuit) {
    return stabilizers.using(
        STATE, state -> kit.device().execute(job -> state.applyIn(job, circuit)));
  }

  private static void assertRefused(Mono<?> operation, String message) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(message));
  }

  private static <T> T await(Mono<T> result) {
    return requireNonNull(result.block());
  }
}
