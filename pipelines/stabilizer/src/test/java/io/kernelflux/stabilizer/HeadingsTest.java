package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.FileFormatException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** 0/1 text with titles, headers, an index or a fence. In the texts, / is a line break. */
class HeadingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "A small code//1 0 1 1/0 1 0 0/1 1 0 0",
        "Table 1: the [[2,1,1]] code/=====/1011/0100/1100",
        "H (checks)/Saved on 2024-05-01/by a colleague/,,,/1,0,1,1/0,1,0,0/1,1,0,0",
        "x0,x1,z0,z1/1,0,1,1/0,1,0,0/1,1,0,0",
        "X | Z/10|11/01|00/11|00",
        "0,1,2,3/1,0,1,1/0,1,0,0/1,1,0,0",
        "1 2 3 4/1 0 1 1/0 1 0 0/1 1 0 0",
        ",0,1,2,3/0,1,0,1,1/1,0,1,0,0/2,1,1,0,0",
        "Checks/;a;b;c;d/7;1;0;1;1/1;0;1;0;0/0;1;1;0;0/;;;;",
        "\ta\tb\tc\td/check 1\t1\t0\t1\t1/check 2\t0\t1\t0\t0/check 3\t1\t1\t0\t0",
        "Unnamed: 0,0,1,2,3/0,1,0,1,1/1,0,1,0,0/2,1,1,0,0",
        "name,q0,q1,q2,q3/g1,1,0,1,1/g2,0,1,0,0/g3,1,1,0,0",
        "0,1,0,1,1/1,0,1,0,0/2,1,1,0,0",
        "   0  1  2  3/0  1  0  1  1/1  0  1  0  0/2  1  1  0  0",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"/\"1\",1,0,1,1/\"2\",0,1,0,0/\"3\",1,1,0,0",
        "|   | 0 | 1 | 2 | 3 |/|--:|--:|--:|--:|--:|/| 0 | 1 | 0 | 1 | 1 |/| 1 | 0 | 1 | 0 | 0 |/"
            + "| 2 | 1 | 1 | 0 | 0 |",
        "Here it is://```csv/1,0,1,1/0,1,0,0/1,1,0,0/```//Row 1 is a Y and a Z.",
        "~~~python/H = np.array([[1, 0, 1, 1],/ [0, 1, 0, 0],/ [1, 1, 0, 0]])/~~~"
      })
  void readsLikeTheCleanFile(String text) {
    assertThat(Texts.read(text.replace("/", "\n"))).hasToString("+YZ\n+_X\n+XX");
    assertThat(Texts.read(text.replace("/", "\r\n"))).hasToString("+YZ\n+_X\n+XX");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ",0,1,2/0,1,1,0/1,0,1,1",
        "index,a,b,c/0,1,1,0/1,0,1,1",
        "  0 1 2/0 1 1 0/1 0 1 1"
      })
  void aHeaderShowsAnIndexThatLooksLikeBits(String text) {
    assertThat(Texts.readCss(text.replace('/', '\n'), "1 1 1")).hasToString("+XX_\n+_XX\n+ZZZ");
  }

  @Test
  void aFirstColumnOfBitsUnderATitleIsData() {
    assertThat(Texts.readCss("Two checks\n0 1 1\n1 1 0", "1 1 1")).hasToString("+_XX\n+XX_\n+ZZZ");
  }

  @Test
  void aHeaderMayBeLongerThanTheFirstBuffer() {
    String header = IntStream.range(0, 9000).mapToObj(c -> "," + c).collect(Collectors.joining());

    assertThat(Texts.read(header + "\n0" + ",1".repeat(9000) + "\n1" + ",0".repeat(9000)))
        .isEqualTo(Tableau.parse("Y".repeat(4500) + "\n" + "_".repeat(4500)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          1,O,l,1/0,1,0,0                       ! 1 ! a heading, or a row with a mistake
          1O11/0100                             ! 1 ! a heading, or a row with a mistake
          NaN,0,1,1/0,1,0,0                     ! 1 ! unexpected 'NaN'
          0 1 2/0 1 0 0 1 1                     ! 1 ! a heading, or a row with a mistake
          XX/0 1 0 0                            ! 1 ! a heading, or a row with a mistake
          x0,z0,x1,z1/1,0,1,1                   ! 1 ! this header has another order
          sign,x0,x1,z0,z1/0,1,0,1,1/1,0,1,0,0  ! 1 ! could be an index or hold entries
          0,1,1/1,0,1/2,1,1/1,0,0               ! 4 ! has '1' for 3
          Hx/1 1/Hz/1 1                         ! 3 ! unexpected 'Hz'
          ```/1 1/```/```/0 1/```               ! 5 ! outside the fenced matrix
          """)
  void whatCouldBeDataIsRefused(String text, int line, String cause) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(text.replace('/', '\n')))
        .withMessageStartingWith("in:" + line + ":")
        .withMessageContaining(cause);
  }
}
