package io.kernelflux.stabilizer;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.RandomCircuit;
import io.kernelflux.reference.Texture;
import java.util.Map;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliffordTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 63, 64, 65})
  void aCircuitsOperatorActsOnAnyRowsAsItsGatesDo(int qubits) {
    RandomCircuit circuit = new RandomCircuit(qubits, 300, 0, qubits);
    PauliRows rows = Texture.DENSE.generate(9, qubits, 1);
    Tableau before = Tableau.fromPacked(qubits, rows.words(), rows.phases());

    circuit.replay(rows, "");

    assertThat(of(circuit.text()).apply(before))
        .isEqualTo(Tableau.fromPacked(qubits, rows.words(), rows.phases()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 65})
  void productsInversesAndCircuitsAgree(int qubits) {
    for (long seed = 0; seed < 100 / qubits; seed++) {
      Clifford a = Clifford.random(qubits, seed);
      Clifford b = Clifford.random(qubits, ~seed);
      Circuit both = Circuit.builder().append(a.toCircuit()).append(b.toCircuit()).build();

      assertThat(Clifford.of(a.toCircuit())).isEqualTo(a).hasSameHashCodeAs(a);
      assertThat(a.then(b)).isEqualTo(Clifford.of(both));
      assertThat(a.then(a.inverse())).isEqualTo(Clifford.identity(qubits));
    }
  }

  @Test
  void operatorsAreEqualIfTheyActAlike() {
    assertThat(of("H 1\nCZ 0 1\nH 1\nTICK"))
        .isEqualTo(of("CX 0 1"))
        .isNotEqualTo(of("CX 0 1\nZ 0"));
    assertThat(of("SPP Y0*Y1 !X0\nSPP_DAG Z1 !X0*X1"))
        .isEqualTo(of("SQRT_YY 0 1\nSQRT_X_DAG 0\nS_DAG 1\nSQRT_XX 0 1"));
    assertThat(of("H 0\nREPEAT 3000000002 {\nC_XYZ 0\n}\nS 0")).isEqualTo(of("H 0\nC_ZYX 0\nS 0"));
    assertThat(Clifford.of(Clifford.identity(3).toCircuit())).isEqualTo(Clifford.identity(3));
  }

  @Test
  void aPauliIsDenseOrSparse() {
    Clifford bell = of("H 0\nCX 0 1");

    assertThat(bell.apply("ZZ")).isEqualTo("-YY");
    assertThat(bell.apply("-iZ0")).isEqualTo("-iXX");
    assertThat(bell.images()).isEqualTo(Tableau.parse("Z_ XX _X ZZ"));
  }

  /** Two qubits have 11,520 operators, and chi-squared has that mean and a spread of 152. */
  @Test
  void randomOperatorsAreUniform() {
    Map<Clifford, Long> counts =
        LongStream.range(0, 5 * 11_520)
            .mapToObj(seed -> Clifford.random(2, seed))
            .collect(groupingBy(operator -> operator, counting()));

    double chiSquared = counts.values().stream().mapToDouble(n -> n * n / 5.0 - n).sum();
    assertThat(chiSquared).isCloseTo(11_520, within(600.0));
  }

  @Test
  void refusalsSayWhatIsWrong() {
    assertRefused(() -> of("H 0\nM 0"), "Only a unitary circuit");
    assertRefused(
        () -> Clifford.of(Circuit.parse("H 2"), 2), "uses qubit 2, so it is no operator on 2");
    assertRefused(() -> of("H 0").then(of("H 1")), "on 2 qubits cannot act on 1");
    assertRefused(() -> of("H 0").apply("XX"), "the operator has qubits 0 to 0");
    assertRefused(() -> Clifford.random(1_000_000, 1), "tableau");
  }

  private static Clifford of(String circuit) {
    return Clifford.of(Circuit.parse(circuit));
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
  }
}
