package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.FileFormatException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pauli text whose words could be rows, or parts of rows. In the tables, / is a line break. */
class AmbiguousTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Z Z I\n-I Z Z\n",
        "Z,Z,I\r\n-I,Z,Z\r\n",
        "Z;Z;_;\n-_;Z;Z;\n;;;",
        ",Z, Z, I\n,-I, Z, Z",
        "+,Z,Z,I\n-,I,Z,Z",
        "Z\tZ\tI # first\n\u2212 I\tZ\tZ",
        "z\u00A0z  i\n-I z z",
        "\"Z\",\"Z\",\"I\"\n\"-I\",\"Z\",\"Z\"",
        "[['Z', 'Z', 'I'], ['-I', 'Z', 'Z']]",
        "[\n [\n  \"Z\",\n  \"Z\",\n  \"I\"\n ],\n [\n  \"-I\",\n  \"Z\",\n  \"Z\"\n ]\n]",
        "[\"Z Z I\", \"-I Z Z\"]",
        "[Z Z I; -I Z Z]",
        "Z Z I - I Z Z",
        "ZZI\n-I Z Z"
      })
  void lettersApartAreOneRow(String text) {
    assertThat(Texts.read(text)).hasToString("+ZZ_\n-_ZZ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          X Z Z X I               | +XZZX_
          X X, Z Z                | +XX +ZZ
          X/Z                     | +X +Z
          x,z/z,x                 | +XZ +ZX
          -X Z                    | -X +Z
          ['X', 'Z', 'Y']         | +X +Z +Y
          S"X X/Z Z"              | +X +X +Z +Z
          +X +X/Z -Z              | +X +X +Z -Z
          XX ZZ YY                | +XX +ZZ +YY
          +XX +ZZ/-YY +XX         | +XX +ZZ -YY +XX
          "XX", "ZZ"/"YY", "XX"   | +XX +ZZ +YY +XX
          [XX, ZZ,/ YY, XX]       | +XX +ZZ +YY +XX
          XX, ZZ,/YY              | +XX +ZZ +YY
          Z0, Z1                  | +Z_ +_Z
          'Z0' 'Z1'               | +Z_ +_Z
          X0*X1 Z0*Z1             | +XX +ZZ
          """)
  void whatHasOneReadingIsRead(String text, String rows) {
    assertThat(Texts.read(text.replace('/', '\n'))).hasToString(rows.replace(' ', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ZZI III III/IZZ III III | 1:5  | either 6 rows, one for each word, or 2 rows, one for each
          +ZZI III/-IZZ III       | 1:6  | leave out the blanks
          ZZ,II/IZ,ZI             | 1:4  | either 4 rows
          ZZI III III/IZZ III     | 1:5  | either 5 rows
          ["ZZ II", "IZ ZI"]      | 1:6  | either 4 rows
          Z Z, I I/I Z, Z I       | 1:6  | either 4 rows
          ZZ I I                  | 1:4  | either 2 rows
          Z0 Z1                   | 1:4  | either 2 rows, one for each word, or 1 row,
          -Z0 Z1/Z1 Z2            | 1:5  | join its terms with *
          Z0,Z1/Z1,Z2,Z3          | 1:4  | either 5 rows
          ['Z0 Z1', 'X0']         | 1:6  | either 3 rows
          XX XXX/ZZ ZZI           | 1:4  | parts of one row
          Z Z I/I Z               | 2:1  | 2 letters, but the row at line 1, column 1 has 3
          Z,,Z                    | 1:4  | empty cell
          x,z/X,Z/Z,X             | 1:1  | could be a header
          x,z/XX/ZZ               | 1:1  | could be a header
          "x";"z"/xx/zz           | 1:2  | could be a header
          Z,Z,/,Z,Z               | 2:2  | empty cell
          z z i/i z z             | 2:1  | lower-case i
          """)
  void whatHasTwoIsRefused(String text, String place, String cause) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(text.replace('/', '\n')))
        .withMessageStartingWith("in:" + place + ": ")
        .withMessageContaining(cause);
  }
}
