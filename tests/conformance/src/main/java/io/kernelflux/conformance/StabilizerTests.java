package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Progress;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

interface StabilizerTests extends OnDevice {
  String VECTORS = "io.kernelflux.conformance.Vector#all";

  @ParameterizedTest
  @MethodSource(VECTORS)
  default void aVectorGivesItsStandardFormAndRanks(Vector vector) {
    assertEveryWay(vector.input(), true, form -> assertThat(form).isEqualTo(vector.standard()));
  }

  @ParameterizedTest
  @MethodSource(VECTORS)
  default void aVectorGivesItsFormWithPhasesOff(Vector vector) {
    assertEveryWay(
        vector.input(),
        false,
        form -> {
          assertThat(Vector.hash(form.tableau())).isEqualTo(vector.phasesOffHash());
          assertThat(form.ranks()).isEqualTo(vector.standard().ranks());
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 511, 512, 513})
  default void tenRowsAroundATilesWidthMatchTheReference(int qubits) {
    for (Texture texture : Texture.values()) {
      assertMatchesReference(Reference.generate(texture, 10, qubits));
    }
  }

  /** From one row to several groups of them, and from one word to three tiles. */
  @ParameterizedTest
  @EnumSource
  default void randomTableauxMatchTheReference(Texture texture) {
    int[][] shapes = {{1, 1}, {64, 64}, {65, 63}, {140, 65}, {700, 130}, {300, 1030}, {2600, 70}};
    for (int[] shape : shapes) {
      assertMatchesReference(Reference.generate(texture, shape[0], shape[1]));
    }
  }

  @UnderEachStrategy
  default void progressNeverFallsAndEndsWithTheRanks(LoopStrategy strategy) {
    Tableau state = Tableau.random(600, 2);
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);

    List<Progress> values =
        await(
            Stabilizers.on(device())
                .usingMany(state, tableau -> tableau.canonicalizeWithProgress(options))
                .collectList());

    assertThat(values).endsWith(new Progress(1, Reference.standardForm(state, true).ranks()));
    assertThat(values.stream().map(Progress::fraction)).isSorted().containsOnlyOnce(1.0);
  }

  @Test
  default void tableauxCanonicalizedAtOnceDoNotDisturbEachOther() {
    Flux<CanonicalForm> forms =
        Flux.fromIterable(Vector.all())
            .flatMapSequential(vector -> Stabilizers.on(device()).canonicalize(vector.input()));

    StepVerifier.create(forms)
        .expectNextSequence(Vector.all().stream().map(Vector::standard).toList())
        .verifyComplete();
  }

  private void assertMatchesReference(Tableau input) {
    CanonicalForm expected = Reference.standardForm(input, true);
    for (LoopStrategy strategy : strategies()) {
      CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);
      assertThat(await(Stabilizers.on(device()).canonicalize(input, options)))
          .as("%d rows on %d qubits under %s", input.rows(), input.qubits(), strategy)
          .isEqualTo(expected);
    }
  }

  private void assertEveryWay(Tableau input, boolean phases, Consumer<CanonicalForm> check) {
    Stabilizers stabilizers = Stabilizers.on(device());
    for (LoopStrategy strategy : strategies()) {
      CanonicalOptions options =
          CanonicalOptions.defaults().withPhases(phases).withStrategy(strategy);
      Mono<CanonicalForm> resident =
          stabilizers.using(
              input,
              tableau ->
                  tableau
                      .canonicalize(options)
                      .flatMap(r -> tableau.download().map(rows -> new CanonicalForm(rows, r))));

      assertThat(await(stabilizers.canonicalize(input, options)))
          .as("host to host under %s", strategy)
          .satisfies(check);
      assertThat(await(resident)).as("resident under %s", strategy).satisfies(check);
    }
  }
}
