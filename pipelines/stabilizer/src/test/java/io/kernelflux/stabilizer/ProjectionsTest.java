package io.kernelflux.stabilizer;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.reference.RandomCircuit;
import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, tries = 25)
class ProjectionsTest {
  private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterProperty
  void noMemoryIsLeft() {
    kit.close();
  }

  @Property(seed = "1")
  void aMeasurementRepeatsAndBecomesTheExpectation(
      @ForAll @IntRange(min = 1, max = 140) int qubits, @ForAll long seed) {
    String pauli = Tableau.random(qubits, ~seed).row(0);

    var seen =
        on(
            Tableau.random(qubits, seed),
            t ->
                Mono.zip(t.measure(pauli, seed), t.measure(pauli, seed + 1), t.expectation(pauli)));

    assertThat(seen.getT2()).isEqualTo(new Outcome(seen.getT1().eigenvalue(), false));
    assertThat(seen.getT3().real()).isEqualTo(seen.getT1().eigenvalue());
  }

  @Property(seed = "2")
  void aPauliIsMeasuredAsACircuitMeasuresIt(
      @ForAll @IntRange(min = 2, max = 70) int qubits, @ForAll long seed) {
    Tableau state = Tableau.random(qubits, seed);

    Outcome outcome = on(state, t -> t.measure("Y1", seed));

    assertThat(on(state, t -> t.apply(Circuit.of(Gate.MY, 1), seed)).get(0))
        .isEqualTo(outcome.eigenvalue() == -1);
  }

  @Property(seed = "5", tries = 10)
  void aRefusedMeasurementUsesNoCoin(@ForAll long seed) {
    Tableau full = Tableau.parse("X_");

    Outcome afterRefusal =
        on(full, t -> t.measure("_Z", seed).onErrorResume(refusal -> t.measure("Z_", seed)));

    assertThat(afterRefusal).isEqualTo(on(full, t -> t.measure("Z_", seed)));
  }

  @Property(seed = "8", tries = 3)
  void anOverwriteDoesNotBringEarlierCoinsBack(@ForAll long seed) {
    Tableau plus = Tableau.parse("X");

    List<Outcome> outcomes =
        on(plus, t -> t.overwrite(plus).then(t.measure("Z", seed)).repeat(23).collectList());

    assertThat(outcomes).extracting(Outcome::eigenvalue).contains(1, -1);
  }

  @Property(seed = "4", tries = 3)
  void oneSeedGivesEachCallTheCoinThatACircuitWouldUse(@ForAll long seed) {
    int[] qubits = IntStream.range(0, 24).toArray();
    Circuit plus = Circuit.of(Gate.H, qubits);
    Circuit whole = Circuit.builder().append(plus).append(Gate.M, qubits).build();
    Measurements expected = requireNonNull(stabilizers.run(whole, seed).block()).measurements();
    assertThat(expected.toString()).contains("0", "1");

    // Each seven qubits are measured after a trip through the host.
    Circuit start = Circuit.builder().append(plus).append(Gate.M, 0, 1, 2).build();
    Tableau state = requireNonNull(stabilizers.run(start, seed).block()).tableau();
    for (int first = 3; first < qubits.length; first += 7) {
      Flux<Integer> part = Flux.range(first, 7);
      state =
          on(
              requireNonNull(stabilizers.canonicalize(state).block()).tableau(),
              t ->
                  part.flatMap(
                          q ->
                              (q % 2 == 0
                                      ? t.measure("Z" + q, seed).map(o -> o.eigenvalue() < 0)
                                      : t.apply(Circuit.of(Gate.M, q), seed).map(m -> m.get(0)))
                                  .doOnNext(one -> assertThat(one).isEqualTo(expected.get(q))))
                      .then(t.download()));
    }
  }

  @Property(seed = "3", tries = 50)
  void anInnerProductCountsTheProjectionsWithoutAResult(
      @ForAll @IntRange(min = 1, max = 70) int qubits,
      @ForAll @IntRange(max = 12) int gates,
      @ForAll long seed) {
    Tableau a = Tableau.random(qubits, seed);
    Circuit change = Circuit.parse(new RandomCircuit(qubits, gates, 0, seed).text());
    Tableau b = on(a, t -> t.apply(change).then(t.download()));

    List<Projection> steps =
        on(a, t -> Flux.range(0, qubits).concatMap(row -> t.project(b.row(row))).collectList());

    int k = (int) steps.stream().filter(Projection.Replaced.class::isInstance).count();
    assertThat(on(a, first -> stabilizers.using(b, first::innerProduct)).k())
        .isEqualTo(
            steps.contains(new Projection.InGroup(2)) ? OptionalInt.empty() : OptionalInt.of(k));
  }

  @Example
  void aStateHasAnInnerProductOfOneWithItself() {
    assertThat(on(Tableau.parse("XX -ZZ YY"), t -> t.innerProduct(t)).magnitude()).isOne();
  }

  @Example
  void aLogicalOperatorTakesASpareRow() {
    var seen = on(Tableau.parse("ZZ ZZ"), t -> Mono.zip(t.measure("XX", 1), t.download()));

    assertThat(seen.getT1().random()).isTrue();
    assertThat(seen.getT2())
        .isEqualTo(Tableau.parse(seen.getT1().eigenvalue() == 1 ? "ZZ XX" : "ZZ -XX"));
  }

  @Example
  void aProjectionRunsInsideAnExclusiveSection() {
    Expectation after =
        on(Tableau.parse("Z"), t -> t.exclusively(t.project("-X").then(t.expectation("iX"))));

    assertThat(after).isEqualTo(Expectation.MINUS_I);
  }

  @Example
  void refusalsSayWhatIsWrong() {
    assertRefused(t -> t.measure("XXX", 1), "row of identity");
    assertRefused(t -> t.measure("iZZ_", 1), "Hermitian");
    assertRefused(t -> t.project("Z3"), "ends at qubit 3, but the tableau has qubits 0 to 2");
    assertRefused(t -> t.project("ZZ"), "ends at qubit 1");
    assertRefused(t -> t.expectation("XXX ZZZ"), "Expected one Pauli");
    assertRefused(t -> t.innerProduct(t), "two pure states");
    assertRefused(t -> stabilizers.using(Tableau.parse("Z"), t::innerProduct), "not on 3 and 1");
  }

  @Example
  void aTinyMagnitudeIsNeverTakenForZero() {
    assertThat(new InnerProduct(OptionalInt.of(2044)).magnitude()).isEqualTo(Double.MIN_NORMAL);
    assertThatExceptionOfType(ArithmeticException.class)
        .isThrownBy(new InnerProduct(OptionalInt.of(2045))::magnitude);
  }

  private void assertRefused(Function<DeviceTableau, Mono<?>> operation, String message) {
    StepVerifier.create(stabilizers.using(Tableau.parse("ZZ_ _ZZ"), operation))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(message));
  }

  private <T> T on(Tableau tableau, Function<DeviceTableau, Mono<T>> body) {
    return requireNonNull(stabilizers.using(tableau, body).block());
  }
}
