package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableauRandomTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 63, 64, 65, 511, 513})
  void isAPureState(int qubits) {
    Tableau state = Tableau.random(qubits, 7);
    List<BigInteger> xz = bits(state, "XY", "ZY");
    List<BigInteger> zx = bits(state, "ZY", "XY");

    assertThat(state.rows()).isEqualTo(qubits);
    assertThat(xz).allMatch(a -> zx.stream().allMatch(b -> a.and(b).bitCount() % 2 == 0));
    assertThat(rank(xz)).isEqualTo(qubits);
    assertThat(Arrays.stream(state.phases())).isSubsetOf(0, 2);
    assertThat(Tableau.fromPacked(qubits, state.toPackedWords(), state.phases())).isEqualTo(state);
  }

  @Test
  void looksUniform() {
    Tableau state = Tableau.random(1100, 1);

    assertThat(rank(bits(state, "XY"))).isGreaterThan(1094);
    assertThat(bits(state, "XYZ"))
        .allSatisfy(row -> assertThat(row.bitCount()).isBetween(755, 895));
    assertThat(Arrays.stream(state.phases()).sum() / 2).isBetween(480, 620);
  }

  @Test
  void reachesEveryOrderedPairOfGeneratorsOnTwoQubits() {
    // 15 first rows, 6 second rows that commute with each, and 4 choices of signs.
    assertThat(LongStream.range(0, 5000).mapToObj(seed -> Tableau.random(2, seed)).distinct())
        .hasSize(15 * 6 * 4);
  }

  @Test
  void aSeedAlwaysGivesTheSameState() {
    assertThat(Tableau.random(4, 42)).hasToString("-_X__\n-_XXX\n-__YY\n-YXYY");
  }

  @Test
  void refusesSizesBeyondTheLimits() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Tableau.random(0, 1))
        .withMessageContaining("qubits, not 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Tableau.random(1_000_000, 1))
        .withMessageContaining("one Java array");
  }

  /** For each row, a bit for each qubit and each set of letters: whether the letter is in it. */
  private static List<BigInteger> bits(Tableau tableau, String... letterSets) {
    return IntStream.range(0, tableau.rows())
        .mapToObj(
            row -> {
              StringBuilder bits = new StringBuilder();
              for (String letters : letterSets) {
                for (int qubit = 0; qubit < tableau.qubits(); qubit++) {
                  bits.append(letters.indexOf(tableau.letter(row, qubit)) < 0 ? '0' : '1');
                }
              }
              return new BigInteger(bits.toString(), 2);
            })
        .toList();
  }

  private static int rank(List<BigInteger> rows) {
    Map<Integer, BigInteger> pivots = new HashMap<>();
    for (BigInteger row : rows) {
      BigInteger rest = row;
      while (rest.signum() != 0) {
        BigInteger pivot = pivots.putIfAbsent(rest.bitLength(), rest);
        rest = pivot == null ? BigInteger.ZERO : rest.xor(pivot);
      }
    }
    return pivots.size();
  }
}
