package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.test.StepVerifier;

/** Operations that need a valid tableau test for one, and only once. */
class ValidityGuardTest {
  private static final Tableau BELL = Tableau.parse("XX ZZ");
  private static final Tableau ANTICOMMUTING = Tableau.parse("X_ Z_");
  private static final String CHECK_KERNEL = "meetProbes";

  private static final List<Function<DeviceTableau, Mono<?>>> OPERATIONS =
      List.of(
          t -> t.entropy(0),
          DeviceTableau::entropies,
          DeviceTableau::bigram,
          DeviceTableau::logicals,
          t -> t.isSameState(t),
          t -> t.innerProduct(t),
          t -> t.expectation("ZZ"),
          t -> t.project("Z_"),
          t -> t.measure("X_", 1),
          t -> t.apply(Circuit.of(Gate.M, 0), 1),
          t -> t.traceOut(0));

  @AutoClose private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @ParameterizedTest
  @ValueSource(strings = {"X_ Z_", "Z_ +i_Z", "XX ZZ YY"})
  void eachRefusesInTheWordsOfTheCheckAndChangesNothing(String rows) {
    Tableau invalid = Tableau.parse(rows);
    DeviceTableau tableau = stabilizers.upload(invalid).block();
    String fault = tableau.check().block().describe();

    OPERATIONS.forEach(operation -> assertRefused(operation.apply(tableau), fault));

    assertThat(tableau.download().block()).isEqualTo(invalid);
    tableau.close().block();
  }

  @Test
  void theOtherOfTwoIsCheckedToo() {
    assertRefused(
        stabilizers.using(BELL, a -> stabilizers.using(ANTICOMMUTING, a::isSameState)),
        "In the other tableau: Rows 0 and 1 anticommute");
  }

  @Test
  void oneCheckOutlastsEveryWriteThatKeepsAStateValid() {
    stabilizers
        .usingMany(
            BELL,
            t ->
                t.check()
                    .then(t.canonicalize())
                    .then(t.apply(Circuit.of(Gate.H, 0)))
                    .thenMany(Flux.fromIterable(OPERATIONS).concatMap(each -> each.apply(t))))
        .blockLast();

    assertThat(kit.launches(CHECK_KERNEL)).isOne();
  }

  @Test
  void aStateThatIsValidByConstructionNeedsNone() {
    Tableau made = stabilizers.run(Circuit.of(Gate.H, 0, 1)).block().tableau();

    stabilizers.using(made, t -> t.overwrite(Tableau.random(2, 1)).then(t.entropy(0))).block();

    assertThat(kit.launches(CHECK_KERNEL)).isZero();
  }

  @Test
  void aWriteThatCanSpoilItBringsTheCheckBack() {
    Tableau dependent = Tableau.parse("-YY XX ZZ");
    CanonicalOptions unsigned = CanonicalOptions.defaults().withPhases(false);
    Tableau shuffled = Tableau.parse("XX ZZ -YY");

    assertSpoils(BELL, t -> t.overwrite(ANTICOMMUTING), "anticommute");
    assertSpoils(BELL, t -> t.phases().fill(1), "imaginary");
    assertSpoils(BELL, t -> t.phases().fill(1).then(t.canonicalize()), "imaginary");
    assertSpoils(dependent, t -> t.project("iZ_"), "imaginary");
    assertSpoils(shuffled, t -> t.canonicalize(unsigned), "minus the identity");
    assertSpoils(shuffled, t -> t.canonicalizeWithProgress(unsigned).then(), "minus the identity");
  }

  @Test
  void aWriteThatOvertakesAWaitingOperationIsSeen() {
    DeviceTableau tableau = stabilizers.upload(Tableau.random(2, 1)).block();
    Sinks.Empty<Void> go = Sinks.empty();
    CompletableFuture<Void> section =
        tableau.exclusively(go.asMono().then(tableau.overwrite(ANTICOMMUTING))).toFuture();
    CompletableFuture<Integer> waiting = tableau.entropy(0).toFuture();

    go.emitEmpty(Sinks.EmitFailureHandler.FAIL_FAST);

    section.join();
    assertRefused(Mono.fromFuture(waiting), "anticommute");
    tableau.close().block();
  }

  @Test
  void aDownloadRefusesWhatAUsersWriteLeftInSpareBits() {
    assertRefused(
        stabilizers.using(BELL, t -> t.words().fill(4).then(t.download())),
        "Bits beyond the 2 qubits");
  }

  @Test
  void aCodeWithTooManyLogicalQubitsIsRefusedAsThat() {
    Tableau wide = Tableau.parse("X999999");
    assertRefused(stabilizers.using(wide, DeviceTableau::logicals), "999999 logical qubits");
    assertRefused(stabilizers.using(wide, DeviceTableau::subsystemCode), "999999 logical qubits");
  }

  @Test
  void logicalsPointsToSubsystemCodes() {
    assertRefused(stabilizers.using(ANTICOMMUTING, DeviceTableau::logicals), "subsystemCode()");
  }

  @Test
  void stimsFormRefusesToHideAContradiction() {
    CanonicalOptions stim = CanonicalOptions.defaults().withForm(Form.STIM);
    Tableau contradiction = Tableau.parse("XX -XX");

    assertRefused(stabilizers.canonicalize(contradiction, stim), "not a stabilizer state");
    StepVerifier.create(
            stabilizers
                .canonicalizeAll(Flux.just(BELL, contradiction, BELL), stim)
                .map(result -> result.error().isPresent()))
        .expectNext(false, true, false)
        .verifyComplete();
  }

  private void assertSpoils(Tableau valid, Function<DeviceTableau, Mono<?>> write, String fault) {
    assertRefused(
        stabilizers.using(valid, t -> t.check().then(write.apply(t)).then(t.entropy(0))), fault);
  }

  private static void assertRefused(Mono<?> operation, String message) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(message));
  }
}
