package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.RandomCircuit;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.CircuitResult;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Expectation;
import io.kernelflux.stabilizer.InnerProduct;
import io.kernelflux.stabilizer.Projection;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;

interface CircuitTests extends OnDevice {
  String HERE = "io.kernelflux.conformance.CircuitTests#";

  /** As QuantumClifford.jl prints them. */
  Map<String, Expectation> EXPECTATIONS =
      Map.of(
          "0", Expectation.ZERO,
          "1", Expectation.ONE,
          "i", Expectation.I,
          "-1", Expectation.MINUS_ONE,
          "-i", Expectation.MINUS_I);

  static List<Vector> withCircuit() {
    return vectors(vector -> vector.file("circuit.stim").isPresent());
  }

  static List<Vector> withProjections() {
    return vectors(vector -> vector.facts().has("project"));
  }

  static List<Vector> withInnerProducts() {
    return vectors(vector -> vector.facts().has("dot"));
  }

  @ParameterizedTest
  @MethodSource(HERE + "withCircuit")
  default void aVectorsCircuitGivesItsInputRowForRow(Vector vector) {
    Circuit circuit = Circuit.parse(vector.file("circuit.stim").orElseThrow());

    assertThat(await(Stabilizers.on(device()).run(circuit)).tableau()).isEqualTo(vector.input());
  }

  @ParameterizedTest
  @MethodSource(HERE + "withProjections")
  default void aVectorGivesItsProjectionsAndExpectations(Vector vector) {
    for (JsonNode fact : vector.facts().required("project")) {
      String pauli = fact.required("pauli").asText();

      var seen =
          on(
              vector.input(),
              t -> Mono.zip(t.expectation(pauli), t.download(), t.project(pauli), t.download()));

      assertThat(seen.getT1()).isEqualTo(EXPECTATIONS.get(fact.required("expect").asText()));
      assertThat(seen.getT2()).isEqualTo(vector.input());
      assertThat(indexAndResult(seen.getT3()))
          .isEqualTo(fact.required("index") + " " + fact.required("result"));
      assertThat(Vector.hash(seen.getT4())).isEqualTo(Vector.hashIn(fact.required("tableau")));
    }
  }

  @ParameterizedTest
  @MethodSource(HERE + "withInnerProducts")
  default void aVectorGivesItsInnerProducts(Vector vector) {
    for (JsonNode fact : vector.facts().required("dot")) {
      Circuit gates = Circuit.parse(fact.required("gates").asText());
      JsonNode k = fact.required("logdot");

      Tableau other = on(vector.input(), t -> t.apply(gates).then(t.download()));
      InnerProduct product =
          on(vector.input(), t -> Stabilizers.on(device()).using(other, t::innerProduct));

      assertThat(Vector.hash(other)).isEqualTo(Vector.hashIn(fact.required("other")));
      assertThat(product.k())
          .isEqualTo(k.isNull() ? OptionalInt.empty() : OptionalInt.of(k.asInt()));
      assertThat(product.magnitude()).isCloseTo(fact.required("dot").asDouble(), within(1e-15));
    }
  }

  /** From one row to three bands, and to layers of more gates than a group takes at once. */
  @ParameterizedTest
  @CsvSource({"1, 1", "65, 63, 18", "257, 64", "1030, 65", "10, 500"})
  default void randomGatesMatchTheReference(int rows, int qubits) {
    PauliRows expected = Texture.DENSE.generate(rows, qubits, rows);
    Tableau input = Tableau.fromPacked(qubits, expected.words(), expected.phases());
    RandomCircuit circuit = new RandomCircuit(qubits, 200 + 4 * qubits, 0, rows);

    Tableau actual = on(input, t -> t.apply(Circuit.parse(circuit.text())).then(t.download()));

    circuit.replay(expected, "");
    assertThat(actual).isEqualTo(Tableau.fromPacked(qubits, expected.words(), expected.phases()));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5", "5, 0.3", "64, 0.1", "130, 0.6", "600, 0.3"})
  default void aSeedGivesTheOutcomesAndRowsOfTheJvmDevice(int qubits, double measured) {
    Circuit circuit = Circuit.parse(new RandomCircuit(qubits, 100 + qubits, measured, 1).text());
    Tableau dense = Tableau.random(qubits, 2);
    Function<Device, Mono<List<Object>>> fromZeroAndDense =
        device ->
            Stabilizers.on(device)
                .using(
                    dense,
                    t ->
                        Mono.zip(
                            Stabilizers.on(device).run(circuit, 3),
                            t.apply(circuit, 4),
                            t.download()))
                .map(results -> results.toList());

    assertThat(await(fromZeroAndDense.apply(device())))
        .isEqualTo(await(Mono.usingWhen(Devices.open("jvm"), fromZeroAndDense, Device::close)));
  }

  /** The frame's 48,000 steps take several iterations, and 70 rows take two words. */
  @Test
  default void aSeedGivesTheNoiseOfTheJvmDevice() {
    Circuit circuit =
        Circuit.parse(
            """
            RX 0 1 69
            REPEAT 20 {
                SPP X0*Y1*Z69
                MPP(0.1) X0*X1 !Z2*Z69 Y1*Y2
                CY rec[-2] 3 0 3
                HERALDED_ERASE(0.3) 1 3
                E(0.4) X0 Z3
                ELSE_CORRELATED_ERROR(0.5) Y69
                REPEAT 800 {
                    ISWAP 2 3
                    DEPOLARIZE2(0.001) 2 69
                }
                MR(0.2) 3
                MPAD(0.5) 1
            }
            """);
    Function<Device, Mono<CircuitResult>> run = device -> Stabilizers.on(device).run(circuit, 5);

    assertThat(await(run.apply(device())))
        .isEqualTo(await(Mono.usingWhen(Devices.open("jvm"), run, Device::close)));
  }

  @Test
  default void feedbackTeleportsAStateWithItsError() {
    Circuit teleport =
        Circuit.parse(
            "H 0 1\nS 0\nX_ERROR(1) 0\nCX 1 2\nMXX 0 1\nMZZ 0 1\nCZ rec[-2] 2\nCX rec[-1] 2");

    for (long seed = 0; seed < 4; seed++) {
      Tableau state = await(Stabilizers.on(device()).run(teleport, seed)).tableau();

      assertThat(expectation(state, "__Y")).isEqualTo(Expectation.MINUS_ONE);
    }
  }

  @Test
  default void aCodesLogicalOperatorIsMeasuredAndKept() {
    Tableau code = Tableau.parse("XZZX_ _XZZX X_XZZ ZX_XZ");
    Circuit circuit =
        Circuit.parse(
            "MPP Z0*Z1*Z2*Z3*Z4\nY_ERROR(1) 0\nMPP X0*Z1*Z2*X3 X1*Z2*Z3*X4 Z0*Z1*Z2*Z3*Z4");
    Set<String> records = new HashSet<>();

    for (long seed = 0; seed < 4; seed++) {
      CircuitResult result = await(Stabilizers.on(device()).run(code, circuit, seed));

      records.add(result.measurements().toString());
      assertThat(result.tableau().rows()).isEqualTo(5);
      assertThat(expectation(result.tableau(), "ZZZZZ"))
          .isEqualTo(result.measurements().get(3) ? Expectation.MINUS_ONE : Expectation.ONE);
    }
    assertThat(records).containsExactlyInAnyOrder("0101", "1100");
  }

  /** The top bits of SplitMix64 from a state of 0. */
  @Test
  default void aSeedsOutcomesNeverChange() {
    Circuit coins = Circuit.parse("REPEAT 32 {\nH 0\nM 0\n}");

    assertThat(await(Stabilizers.on(device()).run(coins, 0)).measurements())
        .hasToString("10010001010111110101111011001110");
  }

  /** The last column is how many detectors have odd parity in Stim's own run. */
  @ParameterizedTest
  @CsvSource({
    "surface-x-7.stim, 192, 0",
    "surface-z-3.stim, 60, 0",
    "color-5.stim, 63, 18",
    "repetition-5.stim, 20, 0"
  })
  default void aNoiselessMemorysDetectorsAreCertain(String file, int detectors, int odd) {
    MemoryExperiment experiment = MemoryExperiment.load(file);
    Circuit circuit = Circuit.parse(experiment.text());

    List<List<Boolean>> parities =
        LongStream.range(0, 4)
            .mapToObj(seed -> await(Stabilizers.on(device()).run(circuit, seed)).measurements())
            .map(experiment::detectors)
            .distinct()
            .toList();

    assertThat(parities).hasSize(1);
    assertThat(parities.get(0)).hasSize(detectors).filteredOn(parity -> parity).hasSize(odd);
  }

  @Test
  default void aQubitBeyondTheTableauIsNamedAndNothingIsApplied() {
    Tableau state = Tableau.random(16, 1);
    Circuit circuit = Circuit.parse("H 0\nCX 8 16");

    var seen = on(state, t -> t.apply(circuit).materialize().zipWhen(refusal -> t.download()));

    assertThat(seen.getT1().getThrowable())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("Line 2 of text uses qubit 16, but the tableau has only qubits 0 to 15.");
    assertThat(seen.getT2()).isEqualTo(state);
  }

  @Test
  default void anEndlessCircuitCanBeCancelled() {
    Circuit endless = Circuit.parse("REPEAT 5000000000 {\nH 0\nCX 0 1\n}");
    Sinks.One<Double> running = Sinks.one();

    Mono<CircuitResult> run = Stabilizers.on(device()).run(endless, 1, running::tryEmitValue);

    // The suite then checks that the device has drained and given its memory back.
    StepVerifier.create(run.takeUntilOther(running.asMono()))
        .expectComplete()
        .verify(Waits.PATIENCE);
  }

  private static List<Vector> vectors(Predicate<Vector> wanted) {
    return Vector.all().stream().filter(wanted).toList();
  }

  private static String indexAndResult(Projection projection) {
    if (projection instanceof Projection.InGroup member) {
      return "null " + member.power();
    }
    return projection instanceof Projection.Replaced replaced
        ? replaced.row() + " null"
        : ((Projection.Independent) projection).rank() + " null";
  }

  private Expectation expectation(Tableau state, String pauli) {
    return on(state, t -> t.expectation(pauli));
  }

  private <T> T on(Tableau tableau, Function<DeviceTableau, Mono<T>> body) {
    return await(Stabilizers.on(device()).using(tableau, body));
  }
}
