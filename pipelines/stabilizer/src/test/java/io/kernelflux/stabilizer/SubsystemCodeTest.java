package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.test.StepVerifier;

class SubsystemCodeTest {
  @AutoClose private static final TestDevice KIT = TestDevice.open();
  private static final Stabilizers STABILIZERS = Stabilizers.on(KIT.device());

  @ParameterizedTest
  @CsvSource({
    "XXII IIXX ZIZI IZIZ, 2, 1, 1",
    "XXII IIXX ZIZI IZIZ YYYY XXXX IIII YXZI, 2, 1, 1",
    "X0*X1 X1*X2 X3*X4 X4*X5 X6*X7 X7*X8 Z0*Z3 Z3*Z6 Z1*Z4 Z4*Z7 Z2*Z5 Z5*Z8, 4, 4, 1",
    "X0*X70 Z0*Z69 Y3*Y70, 1, 1, 69",
    "X_ Z_, 0, 1, 1",
    "XX ZZ, 2, 0, 0",
    "__, 0, 0, 2"
  })
  void splitsAGaugeGroup(String rows, int stabilizers, int gauge, int logical) {
    Tableau group = Tableau.parse(rows);

    SubsystemCode code = of(group);

    assertThat(List.of(code.stabilizers().rows(), code.gaugeQubits(), code.logicalQubits()))
        .containsExactly(stabilizers, gauge, logical);
    List<String> firsts = rowsOf(code.gaugeX(), code.logicalX());
    List<String> seconds = rowsOf(code.gaugeZ(), code.logicalZ());
    for (int a = 0; a < firsts.size(); a++) {
      for (int b = 0; b < firsts.size(); b++) {
        assertThat(anticommute(firsts.get(a), seconds.get(b))).isEqualTo(a == b);
        assertThat(anticommute(firsts.get(a), firsts.get(b))).isFalse();
        assertThat(anticommute(seconds.get(a), seconds.get(b))).isFalse();
      }
    }
    for (String central : rowsOf(code.stabilizers(), code.logicalX(), code.logicalZ())) {
      assertThat(rowsOf(group, code.stabilizers())).noneMatch(row -> anticommute(row, central));
    }
    assertThat(rank(group, code.stabilizers(), code.gaugeX(), code.gaugeZ()))
        .isEqualTo(rank(group))
        .isEqualTo(stabilizers + 2 * gauge);
  }

  @Test
  void aStabilizerThatWasGivenKeepsItsSign() {
    assertThat(of(Tableau.parse("XXII IIXX ZIZI IZIZ -ZZZZ")).stabilizers())
        .isEqualTo(Tableau.parse("-ZZZZ XXXX"));
  }

  @Test
  void stabilizersThatContradictEachOtherAreRefused() {
    StepVerifier.create(
            STABILIZERS.using(Tableau.parse("X_ _Z Z_ -_Z"), DeviceTableau::subsystemCode))
        .verifyErrorMatches(error -> error.toString().contains("rows 1 and 3 is minus"));
  }

  private static SubsystemCode of(Tableau group) {
    return STABILIZERS.using(group, DeviceTableau::subsystemCode).blockOptional().orElseThrow();
  }

  private static int rank(Tableau... parts) {
    return Expected.standardForm(Tableau.parse(String.join("\n", rowsOf(parts))), false)
        .pivots()
        .rank();
  }

  private static List<String> rowsOf(Tableau... parts) {
    return Stream.of(parts).flatMap(t -> IntStream.range(0, t.rows()).mapToObj(t::row)).toList();
  }

  private static boolean anticommute(String a, String b) {
    return IntStream.range(1, a.length())
                .filter(q -> a.charAt(q) != '_' && b.charAt(q) != '_' && a.charAt(q) != b.charAt(q))
                .count()
            % 2
        == 1;
  }
}
