package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Symmetry.FERMION_PARITY;
import static io.kernelflux.tensor.Symmetry.FIBONACCI;
import static io.kernelflux.tensor.Symmetry.ISING;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static io.kernelflux.tensor.Symmetry.U1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kernelflux.tensor.internal.symmetry.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FusionRulesTest {
  private static final FusionRules SPINS = SU2.factors().get(0);

  /**
   * Rules, and the sectors to try. Products of rules multiply their symbols, and so need no more.
   */
  static Stream<Arguments> rules() {
    return Stream.of(
        sample(TRIVIAL, 0),
        sample(Symmetry.cyclic(3), 0, 1, 2),
        sample(U1, 0, 1, 2, 4),
        sample(SU2, 0, 1, 2, 3),
        // The sums of these overflow a long.
        sample(SU2, 1, 8),
        sample(FERMION_PARITY, 0, 1),
        sample(FIBONACCI, 0, 1),
        sample(ISING, 0, 1, 2),
        sample(Symmetry.of(new Semion()), 0, 1));
  }

  @ParameterizedTest
  @MethodSource("rules")
  void thePentagonEquationHolds(FusionRules rules, int[] sectors) {
    for (int[] legs : tuples(sectors, 4)) {
      for (int ab : rules.fuse(legs[0], legs[1])) {
        for (int cd : rules.fuse(legs[2], legs[3])) {
          for (int total : rules.fuse(ab, cd)) {
            assertPentagon(rules, legs, ab, cd, total);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("rules")
  void bothHexagonEquationsHold(FusionRules rules, int[] sectors) {
    for (int[] legs : tuples(sectors, 3)) {
      for (int e : rules.fuse(legs[0], legs[2])) {
        for (int d : rules.fuse(e, legs[1])) {
          for (int g : rules.fuse(legs[1], legs[2])) {
            assertHexagon(rules, legs, d, e, g, false);
            assertHexagon(rules, legs, d, e, g, true);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("rules")
  void aLabelNamesItsSector(FusionRules rules, int[] sectors) {
    for (int sector : sectors) {
      assertThat(rules.sector(rules.label(sector))).isEqualTo(sector);
      assertThat(rules.fuse(sector, rules.dual(sector))).contains(0);
    }
  }

  /** Racah's sum cancels so much here that doubles would keep no digit of it. */
  @Test
  void anFMatrixOfSpin100IsOrthogonal() {
    double same = 0;
    double different = 0;
    for (int e : SPINS.fuse(200, 200)) {
      double one = SPINS.fSymbol(200, 200, 200, 200, e, 180);
      same += one * one;
      different += one * SPINS.fSymbol(200, 200, 200, 200, e, 182);
    }

    assertThat(same).isCloseTo(1, within(1e-14));
    assertThat(different).isCloseTo(0, within(1e-14));
  }

  @Test
  void clebschGordanCoefficientsHaveCondonAndShortleysSigns() {
    assertThat(SPINS.clebschGordan(1, 1, 0, 0, 1, 0)).isCloseTo(Math.sqrt(0.5), within(1e-15));
    assertThat(SPINS.clebschGordan(1, 1, 0, 1, 0, 0)).isCloseTo(-Math.sqrt(0.5), within(1e-15));
    assertThat(SPINS.clebschGordan(2, 1, 1, 1, 0, 0)).isCloseTo(-Math.sqrt(1.0 / 3), within(1e-15));
  }

  private static void assertPentagon(FusionRules rules, int[] legs, int ab, int cd, int total) {
    int a = legs[0];
    int b = legs[1];
    int c = legs[2];
    int d = legs[3];
    for (int abc : rules.fuse(ab, c)) {
      for (int bcd : rules.fuse(b, cd)) {
        double sum = 0;
        for (int bc : rules.fuse(b, c)) {
          sum +=
              f(rules, a, b, c, abc, ab, bc)
                  * f(rules, a, bc, d, total, abc, bcd)
                  * f(rules, b, c, d, bcd, bc, cd);
        }
        double direct = f(rules, ab, c, d, total, abc, cd) * f(rules, a, b, cd, total, ab, bcd);
        assertThat(Math.abs(sum - direct)).isLessThan(1e-13);
      }
    }
  }

  private static void assertHexagon(
      FusionRules rules, int[] legs, int d, int e, int g, boolean under) {
    int a = legs[0];
    int b = legs[1];
    int c = legs[2];
    Complex sum = Complex.ZERO;
    for (int x : rules.fuse(a, b)) {
      double moves = f(rules, c, a, b, d, e, x) * f(rules, a, b, c, d, x, g);
      sum = moves == 0 ? sum : sum.plus(r(rules, c, x, d, under).times(moves));
    }
    Complex direct =
        r(rules, c, a, e, under).times(f(rules, a, c, b, d, e, g)).times(r(rules, c, b, g, under));
    assertThat(sum.plus(direct.times(-1)).abs()).isLessThan(1e-13);
  }

  private static double f(FusionRules rules, int a, int b, int c, int d, int e, int f) {
    boolean allowed =
        Symbols.fuses(rules, a, b, e)
            && Symbols.fuses(rules, e, c, d)
            && Symbols.fuses(rules, b, c, f)
            && Symbols.fuses(rules, a, f, d);
    return allowed ? rules.fSymbol(a, b, c, d, e, f) : 0;
  }

  private static Complex r(FusionRules rules, int a, int b, int c, boolean under) {
    return under ? rules.rSymbol(b, a, c).conjugate() : rules.rSymbol(a, b, c);
  }

  private static List<int[]> tuples(int[] sectors, int length) {
    List<int[]> tuples = new ArrayList<>();
    for (int number = 0; number < Math.pow(sectors.length, length); number++) {
      int[] tuple = new int[length];
      for (int k = 0, rest = number; k < length; k++, rest /= sectors.length) {
        tuple[k] = sectors[rest % sectors.length];
      }
      tuples.add(tuple);
    }
    return tuples;
  }

  private static Arguments sample(Symmetry symmetry, int... sectors) {
    return arguments(symmetry.factors().get(0), sectors);
  }
}
