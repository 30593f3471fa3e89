package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import org.junit.jupiter.api.Test;

class TableauTest {
  private final long[] words = {0b001, 0b100, 0b110, 0b011};
  private final int[] phases = {3, 0};
  private final Tableau tableau = Tableau.fromPacked(3, words, phases);

  @Test
  void readsLettersAndPhasesFromThePackedLayout() {
    assertThat(tableau.rows()).isEqualTo(2);
    assertThat(tableau.qubits()).isEqualTo(3);
    assertThat(tableau.phase(0)).isEqualTo(3);
    assertThat(tableau.letter(1, 1)).isEqualTo('Y');
    assertThat(tableau.row(0)).isEqualTo("-iX_Z");
    assertThat(tableau).hasToString("-iX_Z\n+ZYX");
  }

  @Test
  void keepsAllXWordsOfARowBeforeItsZWords() {
    Tableau wide = Tableau.fromPacked(65, new long[] {1L << 63, 0, 0, 1}, new int[] {2});
    assertThat(wide.row(0)).isEqualTo("-" + "_".repeat(63) + "XZ");
  }

  @Test
  void sharesNoArrayWithItsCaller() {
    words[0] = 0;
    phases[0] = 0;
    tableau.toPackedWords()[1] = 0;
    tableau.phases()[0] = 1;
    assertThat(tableau.row(0)).isEqualTo("-iX_Z");
  }

  @Test
  void equalsComparesWidthLettersAndPhases() {
    Tableau same = Tableau.fromPacked(3, tableau.toPackedWords(), tableau.phases());
    assertThat(tableau)
        .isEqualTo(same)
        .hasSameHashCodeAs(same)
        .isNotEqualTo(Tableau.fromPacked(4, words, phases))
        .isNotEqualTo(Tableau.fromPacked(3, new long[4], phases))
        .isNotEqualTo(Tableau.fromPacked(3, words, new int[2]));
  }

  @Test
  void abbreviatesALargeTableau() {
    assertThat(Tableau.fromPacked(128, new long[400], new int[100]).toString())
        .startsWith("+" + "_".repeat(64) + "...\n")
        .endsWith("(100 rows, 128 qubits)")
        .hasLineCount(17);
  }

  @Test
  void refusesIndicesOutsideTheTableau() {
    assertThatIndexOutOfBoundsException().isThrownBy(() -> tableau.letter(0, 3));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> tableau.row(2));
  }

  @Test
  void refusesMalformedArraysWithAWitness() {
    assertRefused(3, new long[3], phases, "take 4 words");
    assertRefused(3, words, new int[] {0, 4}, "row 1 has 4");
    assertRefused(3, new long[] {0, 0, 0, 1 << 5}, phases, "row 1 has z bit 5 set");
  }

  @Test
  void refusesShapesBeyondTheLimits() {
    assertRefused(3, new long[0], new int[0], "rows, not 0");
    assertRefused(0, new long[0], phases, "qubits, not 0");
    assertRefused((1 << 24) + 1, words, phases, "qubits, not 16,777,217");
    assertRefused(1 << 24, words, new int[4096], "one Java array");
  }

  private static void assertRefused(int qubits, long[] words, int[] phases, String witness) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Tableau.fromPacked(qubits, words, phases))
        .withMessageContaining(witness);
  }
}
