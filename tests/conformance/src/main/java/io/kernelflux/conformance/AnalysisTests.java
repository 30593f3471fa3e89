package io.kernelflux.conformance;

import static io.kernelflux.conformance.StabilizerTests.VECTORS;
import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.Kernel;
import io.kernelflux.stabilizer.AnticommutingPairs;
import io.kernelflux.stabilizer.Bigram;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.Validity;
import io.kernelflux.stabilizer.Validity.Verdict;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;

/** What is read off a tableau, against the vectors' facts. */
interface AnalysisTests extends OnDevice {
  String STATES = "io.kernelflux.conformance.AnalysisTests#states";

  static Stream<Vector> states() {
    return Vector.all().stream().filter(vector -> vector.facts().has("entropy"));
  }

  static Stream<Vector> pairings() {
    return Vector.all().stream().filter(vector -> vector.facts().has("noncomm"));
  }

  @ParameterizedTest
  @MethodSource(VECTORS)
  default void aVectorGivesItsRankAndValidity(Vector vector) {
    JsonNode facts = vector.facts();

    Validity validity = ask(vector.input(), DeviceTableau::check);

    assertThat(ask(vector.input(), DeviceTableau::rank))
        .isEqualTo(validity.rank())
        .isEqualTo(facts.requiredAt("/standard/rank").asInt());
    assertThat(validity.isValid()).isEqualTo(facts.required("valid").asBoolean());
    assertThat(validity.verdict() == Verdict.PURE).isEqualTo(facts.required("pure").asBoolean());
    assertThat(validity.verdict() != Verdict.ANTICOMMUTING)
        .isEqualTo(facts.required("commuting").asBoolean());
    assertThat(validity.rows().isEmpty()).isEqualTo(validity.isValid());
  }

  @ParameterizedTest
  @MethodSource(STATES)
  default void aVectorGivesItsEntropiesAndBigram(Vector vector) {
    Bigram bigram = ask(vector.input(), tableau -> tableau.canonicalize().then(tableau.bigram()));
    int[] cuts = ask(vector.input(), DeviceTableau::entropies);

    assertThat(
            IntStream.range(0, bigram.rows())
                .mapToObj(row -> new int[] {bigram.first(row), bigram.last(row)}))
        .containsExactlyElementsOf(
            vector.facts().required("bigram").valueStream().map(Vector::ints).toList());
    assertThat(cuts).isEqualTo(bigram.entropies());
    for (JsonNode entry : vector.facts().required("entropy")) {
      int bits = entry.required("bits").asInt();
      int from = entry.path("from").asInt();
      int to = entry.path("to").asInt();
      int[] set =
          entry.has("qubits")
              ? Vector.ints(entry.get("qubits"))
              : IntStream.range(from, to).toArray();
      int entropy = ask(vector.input(), tableau -> tableau.entropy(set));
      assertThat(entropy).isEqualTo(bits);
      if (entry.has("from")) {
        assertThat(bigram.entropy(from, to)).isEqualTo(bits);
        assertThat(bigram.entropy(0, to)).isEqualTo(cuts[to]);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(STATES)
  default void aVectorGivesItsTraceOuts(Vector vector) {
    for (JsonNode entry : vector.facts().required("traceOut")) {
      int[] qubits = Vector.ints(entry.get("qubits"));

      var traced =
          ask(
              vector.input(),
              tableau -> tableau.traceOut(qubits).zipWhen(rows -> tableau.download()));

      assertThat(traced.getT1()).isEqualTo(entry.required("remaining").asInt());
      assertRows(traced.getT2(), entry, "tableau");
    }
  }

  @ParameterizedTest
  @MethodSource(STATES)
  default void aVectorGivesItsLogicalOperators(Vector vector) {
    JsonNode expected = vector.facts().required("mixedDestabilizer");

    Logicals logicals = ask(vector.input(), DeviceTableau::logicals);

    assertRows(logicals.stabilizers(), expected, "stabilizers");
    assertRows(logicals.destabilizers(), expected, "destabilizers");
    assertRows(logicals.logicalX(), expected, "logicalX");
    assertRows(logicals.logicalZ(), expected, "logicalZ");
  }

  @ParameterizedTest
  @MethodSource("io.kernelflux.conformance.AnalysisTests#pairings")
  default void aVectorGivesItsAnticommutingPairs(Vector vector) {
    JsonNode expected = vector.facts().required("noncomm");

    AnticommutingPairs pairs = ask(vector.input(), DeviceTableau::anticommutingPairs);

    assertRows(pairs.logicalX(), expected, "logicalX");
    assertRows(pairs.logicalZ(), expected, "logicalZ");
    assertRows(pairs.stabilizers(), expected, "stabilizers");
  }

  @ParameterizedTest
  @MethodSource(STATES)
  default void aStateEqualsItsOtherFormsButNotOneWithAnotherSign(Vector vector) {
    Tableau basis = ask(vector.input(), DeviceTableau::logicals).stabilizers();
    int[] phases = basis.phases();
    phases[basis.rows() - 1] ^= 2;
    Tableau negated = Tableau.fromPacked(basis.qubits(), basis.toPackedWords(), phases);
    Tableau clipped = Tableau.parse(vector.file("clipped.txt").orElseThrow());

    for (Tableau other : List.of(basis, clipped, negated)) {
      boolean same =
          ask(
              vector.input(),
              tableau -> Stabilizers.on(device()).using(other, tableau::isSameState));
      assertThat(same).isEqualTo(!other.equals(negated));
    }
  }

  private static void assertRows(Tableau rows, JsonNode facts, String name) {
    assertThat(Vector.hash(rows)).as(name).isEqualTo(Vector.hashIn(facts.required(name)));
  }

  private <T> T ask(Tableau input, Function<DeviceTableau, Mono<T>> question) {
    return await(Stabilizers.on(device()).using(input, question));
  }

  /** Z on each qubit gives way to the graph state of a ring, whose rows are then negated. */
  @Test
  default void aUsersKernelsAndACanonicalizationRunAsOneJob() {
    Kernel ring =
        Kernel.of(
            """
            KERNEL void ring(int qubits, OUT(long) words) {
                int row = qubits - 1 - INDEX;
                words[2 * row] = 1L << INDEX;
                words[2 * row + 1] = 1L << (INDEX + 1) % qubits | 1L << (INDEX + qubits - 1) % qubits;
            }""");
    Kernel negate = Kernel.of("KERNEL void negate(INOUT(int) phases) { phases[INDEX] ^= 2; }");

    List<Object> results =
        ask(
            Tableau.parse("Z0, Z1, Z2, Z3"),
            state ->
                device()
                    .submit(
                        job -> {
                          job.launch(ring.over(4).with(4, state.words()));
                          Supplier<Pivots> pivots = state.canonicalizeIn(job);
                          job.launch(negate.over(2).with(state.phases()));
                          Supplier<Integer> rank = state.rankIn(job);
                          Supplier<Tableau> rows = state.downloadIn(job);
                          return () ->
                              List.<Object>of(pivots.get().xRank(), rank.get(), rows.get());
                        }));

    assertThat(results).containsExactly(4, 4, Tableau.parse("-XZ_Z -ZXZ_ _ZXZ Z_ZX"));
  }
}
