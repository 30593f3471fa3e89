package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.Validity.Verdict;
import io.kernelflux.testkit.TestDevice;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, tries = 60)
class AnalysisPropertiesTest {
  private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterProperty
  void noMemoryIsLeft() {
    kit.close();
  }

  @Property(seed = "1", tries = 150)
  void eachFormIsIdempotentAndKeepsTheGroup(@ForAll("states") Tableau state, @ForAll Form form) {
    CanonicalOptions options = CanonicalOptions.defaults().withForm(form);
    CanonicalForm once = stabilizers.canonicalize(state, options).block();
    Tableau twice = stabilizers.canonicalize(once.tableau(), options).block().tableau();

    int[] x = once.pivots().xPermutation();
    int[] z = once.pivots().zPermutation();
    Tableau reordered = Tableau.parse(rowsOf(state, column -> x[z[column]]));
    assertThat(isSameState(once.tableau(), reordered)).isTrue();
    // The clipped gauge fixes only where its rows begin and end.
    if (form == Form.CLIPPED) {
      assertThat(sortedEnds(twice)).isEqualTo(sortedEnds(once.tableau()));
    } else {
      assertThat(twice).isEqualTo(once.tableau());
    }
  }

  @Property(seed = "2")
  void entropyIsEqualOnTheTwoSidesOfAPureState(
      @ForAll @IntRange(min = 1, max = 150) int qubits, @ForAll long seed) {
    Tableau state = Tableau.random(qubits, seed);
    int[] side = new Random(seed).ints(qubits / 2, 0, qubits).toArray();
    int[] rest =
        IntStream.range(0, qubits)
            .filter(q -> Arrays.stream(side).noneMatch(s -> s == q))
            .toArray();

    int bits = ask(state, tableau -> tableau.entropy(side));

    assertThat(bits).isEqualTo(ask(state, tableau -> tableau.entropy(rest)));
  }

  @Property(seed = "3")
  void mixedStatesWithDependentRowsHaveOneEntropyByEveryRoute(
      @ForAll("states") Tableau state, @ForAll Random random) {
    int from = random.nextInt(state.qubits());
    int to = from + random.nextInt(state.qubits() - from + 1);
    int[] outside = IntStream.range(0, state.qubits()).filter(q -> q < from || q >= to).toArray();

    int bits = ask(state, tableau -> tableau.entropy(IntStream.range(from, to).toArray()));

    int inside = ask(state, tableau -> tableau.traceOut(outside).then(tableau.rank()));
    assertThat(bits)
        .isEqualTo(to - from - inside)
        .isEqualTo(ask(state, DeviceTableau::bigram).entropy(from, to));
  }

  @Property(seed = "4")
  void logicalOperatorsCommuteWithTheStabilizersAndPairUp(@ForAll("states") Tableau state) {
    Logicals basis = ask(state, DeviceTableau::logicals);

    assertThat(basis.stabilizers().rows() + basis.logicalX().rows()).isEqualTo(state.qubits());
    assertPairUp(basis.stabilizers(), basis.destabilizers());
    assertPairUp(basis.logicalX(), basis.logicalZ());
    for (Tableau logicals : new Tableau[] {basis.logicalX(), basis.logicalZ()}) {
      assertCommute(logicals, state);
      assertCommute(logicals, logicals);
    }
    assertThat(basis)
        .isEqualTo(ask(state, tableau -> tableau.canonicalize().then(tableau.logicals())));
  }

  @Property(seed = "5")
  void anyRowsSplitIntoPairsAndACommutingRest(
      @ForAll Texture texture,
      @ForAll @IntRange(min = 1, max = 60) int rows,
      @ForAll @IntRange(min = 1, max = 80) int qubits) {
    Tableau input = Expected.tableau(texture.generate(rows, qubits, 1));

    AnticommutingPairs pairs = ask(input, DeviceTableau::anticommutingPairs);

    assertPairUp(pairs.logicalX(), pairs.logicalZ());
    assertCommute(pairs.logicalX(), pairs.logicalX());
    assertCommute(pairs.stabilizers(), input);
  }

  @Property(seed = "6")
  void theRowsNamedAsContradictoryAreSoAndAreAllNeeded(
      @ForAll("states") Tableau state, @ForAll Random random) {
    Tableau product = Expected.standardForm(state, true).tableau();
    int[] phases = product.phases();
    int negated = random.nextInt(product.rows());
    phases[negated] ^= 2;
    Tableau broken =
        Tableau.parse(
            rowsOf(state, q -> q)
                + Tableau.fromPacked(state.qubits(), product.toPackedWords(), phases).row(negated));

    Validity validity = ask(broken, DeviceTableau::check);

    assertThat(validity.verdict()).isEqualTo(Verdict.CONTRADICTORY);
    int[] named = validity.rows().stream().mapToInt(row -> row).toArray();
    CanonicalForm witness = Expected.standardForm(new Tableau(broken.packed().select(named)), true);
    assertThat(witness.pivots().rank()).isEqualTo(named.length - 1);
    assertThat(witness.tableau().phase(named.length - 1)).isEqualTo(2);
  }

  @Example
  void aCheckSaysWhatIsWrong() {
    assertThat(check("XX_ __Z _ZZ ZZ_")).startsWith("Rows 0 and 2 anticommute");
    assertThat(check("ZZ -iZ_")).startsWith("Row 1 has an imaginary phase");
    assertThat(check("XX_ __Z ZZ_ YY_")).startsWith("The product of rows 0, 2 and 3 is minus");
    assertThat(check("Z -_")).startsWith("Row 1 is minus the identity");
    assertThat(check("XX ZZ -YY")).isEqualTo("This is a pure state.");
  }

  @Example
  void aQubitThatIsNotThereIsRefusedAndTheTableauIsUntouched() {
    Tableau state = Tableau.random(16, 1);
    DeviceTableau tableau = stabilizers.upload(state).block();
    CanonicalOptions bottomUp = CanonicalOptions.defaults().withForm(Form.RREF);

    for (Mono<?> operation :
        List.of(
            tableau.entropy(16),
            tableau.traceOut(0, 16),
            tableau.canonicalize(bottomUp.withQubits(16)))) {
      StepVerifier.create(operation)
          .verifyErrorMessage("There is no qubit 16: the tableau has qubits 0 to 15.");
    }
    assertThat(tableau.download().block()).isEqualTo(state);
    tableau.close().block();
  }

  @Example
  void statesOnOtherQubitsDiffer() {
    assertThat(isSameState(Tableau.parse("Z"), Tableau.parse("Z_"))).isFalse();
    assertThat(isSameState(Tableau.parse("Z_"), Tableau.parse("Z_ _Z"))).isFalse();
  }

  /** Valid and not all identity, but mixed, and with dependent rows. */
  @Provide
  Arbitrary<Tableau> states() {
    return Arbitraries.randomValue(
        random -> {
          int qubits = 1 + random.nextInt(random.nextBoolean() ? 8 : 140);
          int independent = 1 + random.nextInt(qubits);
          Tableau pure = Tableau.random(qubits, random.nextLong());
          Tableau source =
              random.nextBoolean() ? pure : Expected.standardForm(pure, true).tableau();
          int first = random.nextInt(qubits - independent + 1);
          int[] rows =
              random
                  .ints(1 + random.nextInt(2 * independent), first, first + independent)
                  .toArray();
          return new Tableau(source.packed().select(rows));
        });
  }

  private String check(String rows) {
    return ask(Tableau.parse(rows), DeviceTableau::check).describe();
  }

  private boolean isSameState(Tableau a, Tableau b) {
    return ask(a, left -> stabilizers.using(b, left::isSameState));
  }

  private <T> T ask(Tableau input, Function<DeviceTableau, Mono<T>> question) {
    return stabilizers.using(input, question).block();
  }

  private static String rowsOf(Tableau tableau, IntUnaryOperator sourceOfColumn) {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < tableau.rows(); row++) {
      text.append(tableau.phase(row) == 0 ? '+' : '-');
      for (int column = 0; column < tableau.qubits(); column++) {
        text.append(tableau.letter(row, sourceOfColumn.applyAsInt(column)));
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static int[] sortedEnds(Tableau tableau) {
    return IntStream.range(0, tableau.rows())
        .mapToObj(row -> tableau.row(row).substring(1).replaceAll("[XYZ]", "L"))
        .mapToInt(row -> row.indexOf('L') * tableau.qubits() + row.lastIndexOf('L'))
        .sorted()
        .toArray();
  }

  private static void assertPairUp(Tableau left, Tableau right) {
    assertThat(left.rows()).isEqualTo(right.rows());
    for (int a = 0; a < left.rows(); a++) {
      assertThat(opponents(left, a, right)).containsExactly(a);
    }
  }

  private static void assertCommute(Tableau left, Tableau right) {
    for (int a = 0; a < left.rows(); a++) {
      assertThat(opponents(left, a, right)).isEmpty();
    }
  }

  private static int[] opponents(Tableau left, int a, Tableau right) {
    return IntStream.range(0, right.rows())
        .filter(
            b ->
                IntStream.range(0, left.qubits())
                            .filter(q -> clash(left.letter(a, q), right.letter(b, q)))
                            .count()
                        % 2
                    == 1)
        .toArray();
  }

  private static boolean clash(char a, char b) {
    return a != '_' && b != '_' && a != b;
  }
}
