package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Progress;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

/** The canonical forms. */
@SuppressWarnings("EnumOrdinal") // Only to take turns, for which any order will do.
interface StabilizerTests extends OnDevice {
  String VECTORS = "io.kernelflux.conformance.Vector#all";

  @ParameterizedTest
  @MethodSource(VECTORS)
  default void aVectorGivesEachOfItsForms(Vector vector) {
    for (Form form : Form.values()) {
      String name = form.name().toLowerCase(Locale.ROOT);
      CanonicalOptions withoutPhases = inTurn(form, vector.input().rows()).withPhases(false);
      CanonicalForm unsigned =
          await(Stabilizers.on(device()).canonicalize(vector.input(), withoutPhases));
      if (form != Form.STIM) {
        assertThat(Vector.hash(unsigned.tableau()))
            .as("%s with phases off", name)
            .isEqualTo(Vector.hashIn(vector.facts().get("phasesOff").required(name)));
      }
      for (LoopStrategy strategy : strategies()) {
        CanonicalOptions options =
            CanonicalOptions.defaults().withForm(form).withStrategy(strategy);
        if (Reference.isRefused(vector.input(), options)) {
          StepVerifier.create(Stabilizers.on(device()).canonicalize(vector.input(), options))
              .verifyError(IllegalArgumentException.class);
          continue;
        }
        CanonicalForm result =
            await(Stabilizers.on(device()).canonicalize(vector.input(), options));

        vector
            .file(name + ".txt")
            .map(Tableau::parse)
            .ifPresent(rows -> assertThat(result.tableau()).as(name).isEqualTo(rows));
        assertThat(unsigned.pivots()).isEqualTo(result.pivots());
        assertFacts(form, result.pivots(), vector.facts().path(name));
      }
    }
  }

  @ParameterizedTest
  @MethodSource(VECTORS)
  default void aVectorGivesItsBottomUpFormsOverListsOfQubits(Vector vector) {
    for (JsonNode subset : vector.facts().required("rrefSubsets")) {
      CanonicalOptions options =
          CanonicalOptions.defaults()
              .withForm(Form.RREF)
              .withQubits(Vector.ints(subset.get("qubits")));

      CanonicalForm result = await(Stabilizers.on(device()).canonicalize(vector.input(), options));

      assertThat(Vector.hash(result.tableau())).isEqualTo(Vector.hashIn(subset.get("tableau")));
      assertThat(result.pivots().remaining()).isEqualTo(subset.get("remaining").asInt());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 511, 512, 513})
  default void tenRowsAroundATilesWidthMatchTheReference(int qubits) {
    for (Texture texture : Texture.values()) {
      assertMatchesReference(Reference.generate(texture, 10, qubits), texture.ordinal());
    }
  }

  /** From one row to several groups of them, and from one word to three tiles. */
  @ParameterizedTest
  @EnumSource
  default void randomTableauxMatchTheReference(Texture texture) {
    int[][] shapes = {
      {1, 1}, {3, 1100}, {64, 64}, {65, 63}, {140, 65}, {700, 130}, {300, 1030}, {2600, 70}
    };
    for (int[] shape : shapes) {
      assertMatchesReference(Reference.generate(texture, shape[0], shape[1]), texture.ordinal());
    }
  }

  @ParameterizedTest
  @EnumSource
  default void progressNeverFallsAndEndsWithThePivots(Form form) {
    Tableau state = Tableau.random(600, 2);
    Stabilizers stabilizers = Stabilizers.on(device());
    CanonicalOptions options = inTurn(form, 0);
    Pivots pivots = await(stabilizers.canonicalize(state, options)).pivots();

    List<Progress> values =
        await(stabilizers.usingMany(state, t -> t.canonicalizeWithProgress(options)).collectList());

    assertThat(values).endsWith(new Progress(1, Optional.of(pivots)));
    assertThat(values.stream().map(Progress::fraction)).isSorted().containsOnlyOnce(1.0);
  }

  @Test
  default void tableauxCanonicalizedAtOnceDoNotDisturbEachOther() {
    List<Tableau> inputs = Vector.all().stream().map(Vector::input).toList();

    Flux<CanonicalForm> forms =
        Flux.fromIterable(inputs).flatMapSequential(Stabilizers.on(device())::canonicalize);

    StepVerifier.create(forms.map(Outcome::of))
        .expectNextSequence(inputs.stream().map(Reference::standardForm).toList())
        .verifyComplete();
  }

  private static void assertFacts(Form form, Pivots pivots, JsonNode facts) {
    if (form == Form.STANDARD) {
      assertThat(pivots.xRank()).isEqualTo(facts.required("xRank").asInt());
      assertThat(pivots.rank()).isEqualTo(facts.required("rank").asInt());
    } else if (form == Form.RREF) {
      assertThat(pivots.remaining()).isEqualTo(facts.required("remaining").asInt());
    } else if (form == Form.GOTTESMAN) {
      assertThat(pivots.xRank()).isEqualTo(facts.required("r").asInt());
      assertThat(pivots.rank() - pivots.xRank()).isEqualTo(facts.required("s").asInt());
      assertThat(pivots.xPermutation()).isEqualTo(Vector.ints(facts.required("xPermutation")));
      assertThat(pivots.zPermutation()).isEqualTo(Vector.ints(facts.required("zPermutation")));
    }
  }

  private void assertMatchesReference(Tableau input, int turn) {
    for (Form form : Form.values()) {
      CanonicalOptions options = inTurn(form, turn);
      assertThat(await(Reference.onDevice(device(), input, options)))
          .as("%s of %d x %d under %s", form, input.rows(), input.qubits(), options.strategy())
          .isEqualTo(Reference.form(input, options));
    }
    int[] listed = new Random(input.rows()).ints(input.qubits() / 2, 0, input.qubits()).toArray();
    CanonicalOptions subset = CanonicalOptions.defaults().withForm(Form.RREF).withQubits(listed);
    assertThat(await(Reference.onDevice(device(), input, subset)))
        .isEqualTo(Reference.form(input, subset));
  }

  /** The strategies take turns, so that each meets every form and shape without every input. */
  private CanonicalOptions inTurn(Form form, int turn) {
    LoopStrategy strategy = strategies().get((form.ordinal() + turn) % strategies().size());
    return CanonicalOptions.defaults().withForm(form).withStrategy(strategy);
  }
}
