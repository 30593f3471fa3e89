package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.BatchResult;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;

interface BatchTests extends OnDevice {
  @ParameterizedTest
  @EnumSource
  default void aBatchOfTheVectorsGivesThePeersForms(Form form) {
    String file = form.name().toLowerCase(Locale.ROOT) + ".txt";
    List<Vector> vectors = Vector.all().stream().filter(v -> v.file(file).isPresent()).toList();

    List<BatchResult> results =
        batch(
            vectors.stream().map(Vector::input).toList(),
            CanonicalOptions.defaults().withForm(form));

    assertThat(results.stream().map(BatchResult::orElseThrow).map(CanonicalForm::tableau))
        .isNotEmpty()
        .isEqualTo(vectors.stream().map(v -> Tableau.parse(v.file(file).orElseThrow())).toList());
  }

  /** Around a word, around a group's lanes, and up to the most that a group holds. */
  @ParameterizedTest
  @EnumSource
  default void aBatchOfMixedShapesMatchesTheReference(Form form) {
    int[][] shapes = {{1, 1}, {3, 256}, {64, 64}, {65, 63}, {40, 129}, {256, 3}, {140, 65}};
    List<Tableau> inputs =
        Stream.concat(
                Stream.of(Texture.values())
                    .flatMap(t -> Stream.of(shapes).map(s -> Reference.generate(t, s[0], s[1]))),
                Stream.of(Reference.generate(Texture.DENSE, 256, 256)))
            .toList();

    assertBatchMatchesReference(inputs, CanonicalOptions.defaults().withForm(form));
    assertBatchMatchesReference(
        inputs, CanonicalOptions.defaults().withForm(form).withPhases(false));
  }

  @Test
  default void aBatchFollowsAListOfQubits() {
    CanonicalOptions bottomUp = CanonicalOptions.defaults().withForm(Form.RREF);
    List<Tableau> inputs =
        Stream.of(Texture.values()).map(t -> Reference.generate(t, 9, 70)).toList();

    assertBatchMatchesReference(inputs, bottomUp.withQubits(69, 3, 69, 0));
    assertBatchMatchesReference(inputs, bottomUp.withQubits());
  }

  private void assertBatchMatchesReference(List<Tableau> inputs, CanonicalOptions options) {
    List<BatchResult> results = batch(inputs, options);

    assertThat(results).hasSameSizeAs(inputs);
    for (int i = 0; i < inputs.size(); i++) {
      if (Reference.isRefused(inputs.get(i), options)) {
        assertThat(results.get(i).error()).containsInstanceOf(IllegalArgumentException.class);
        continue;
      }
      Outcome expected = Reference.form(inputs.get(i), options);
      Outcome found = Outcome.of(results.get(i).orElseThrow());
      int kept = options.form() == Form.STIM ? expected.pivotQubits().size() : inputs.get(i).rows();
      assertThat(found)
          .as("tableau %d", i)
          .returns(expected.pivotQubits(), Outcome::pivotQubits)
          .returns(expected.xRank(), Outcome::xRank)
          .returns(rows(expected.tableau(), kept), f -> rows(f.tableau(), f.tableau().rows()));
    }
  }

  private List<BatchResult> batch(List<Tableau> inputs, CanonicalOptions options) {
    return await(
        Stabilizers.on(device()).canonicalizeAll(Flux.fromIterable(inputs), options).collectList());
  }

  private static List<String> rows(Tableau tableau, int count) {
    return IntStream.range(0, count).mapToObj(tableau::row).toList();
  }
}
