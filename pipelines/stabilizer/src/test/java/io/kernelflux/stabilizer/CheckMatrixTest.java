package io.kernelflux.stabilizer;

import static io.kernelflux.stabilizer.TableauFormat.CHECK_MATRIX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.kernelflux.FileFormatException;
import io.kernelflux.reference.Texture;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckMatrixTest {
  private static final String COORDINATES = "%%MatrixMarket matrix coordinate integer general\n";
  private static final String COMPLEX = "%%MatrixMarket matrix coordinate complex general\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 0 1 1\n0 1 0 0\n",
        "1011\n0100",
        "10|11\r\n01|00\r\n",
        "10 11\r01 00",
        "\uFEFF# a code\n\n1 0 | 1 1 # first\n% second\n0 1 | 0 0",
        "1,0,1,1,\n0,1,0,0,\n,,,",
        "1;0;1;1\n0;1;0;0",
        "1; 0 | 1; 1\n0; 1 | 0; 0",
        "1\t0\t1\t1\n0\t1\t0\t0",
        "1|0|1|1\n0|1|0|0",
        "| 1 0 | 1 1 |\n| 0 1 | 0 0 |",
        "1,0,,1,1\n0,1,,0,0",
        "1 0 1 1\n\t0 1 0 0",
        "\"1\",\"0\",\"1\",\"1\"\n\"0\",\"1\",\"0\",\"0\"",
        "1 0 1 1;\n0 1 0 0;",
        "1.0 -0.0 1. +1\n0 1e0 .0 0.00",
        "TRUE,FALSE,TRUE,TRUE\nfalse,true,false,false",
        "1 & 0 & 1 & 1 \\\\\n0 & 1 & 0 & 0",
        "1 . 1 1\n. 1 . .",
        "[1 0|1 1]\n[0 1|0 0]",
        "(1 0 | 1 1)\n(0 1 | 0 0)",
        "[[1, 0, 1, 1], [0, 1, 0, 0]]",
        "((1, 0, 1, 1), (0, 1, 0, 0))",
        "{{1, 0, 1, 1}, {0, 1, 0, 0}}",
        "[[1 0 1\n  1]\n [0 1 0\n  0]]",
        "H = np.array([[1, 0, 1, 1],\n  [0, 1, 0, 0]], dtype=np.uint8)",
        "Bool[1 0 1 1; 0 1 0 0]",
        "UInt8[0x01 0x00 0x01 0x01; 0x00 0x01 0x00 0x00]",
        "2\u00D74 Matrix{Int64}:\n 1  0  1  1\n 0  1  0  0",
        "2\u00D74 SparseMatrixCSC{Bool, Int64} with 4 stored entries:\n"
            + " 1  \u22C5  1  1\n \u22C5  1  \u22C5  \u22C5",
        "H = [1 0 ...\r\n 1 1\n 0, 1, 0, 0];",
        "H =\n\n  2\u00D74 logical array\n\n   1   0   1   1\n   0   1   0   0\n",
        "ans =\n\n  Columns 1 through 3\n\n 1 0 1\n 0 1 0\n\n  Column 4\n\n 1\n 0\n",
        "   1.0000000e+00   0.0000000e+00   1.0000000e+00   1.0000000e+00\n 0 1 0 0",
        COORDINATES + "% a code\n\n2 4 5\n1 1 1\n2 2 -1\n2 3 0\n1 4 1.0\n1 3 1\n",
        "%%matrixmarket MATRIX Coordinate Pattern\r\n2 4 4\r\n1 1\r\n2 2\r\n1 4\r\n1 3",
        COMPLEX + "% Field: GF(2)\n2 2 3\n1 1 1 1\n1 2 0 1\n2 2 1.0 0.0",
        "%%MatrixMarket matrix array complex general\n2 2\n1 1\n0 0\n0 1\n1 0",
        "4 2\n1 3\n1 1 1 1\n3 1\n1\n2\n1\n1\n1 3 4\n2 0 0\n",
        "4 2\n1 3\n1 1 1 1\n3 1\n1\n2\n1\n1\n4 1 3\n2\n",
        "4 2\n1 3\n1 1 1 1\n3 1\n1\n2\n1\n1\n"
      })
  void readsEverySpellingOfOneMatrix(String text) {
    assertThat(Texts.read(text)).hasToString("+YZ\n+_X");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uint8.npy",
        "bool.npy",
        "big-endian-by-columns.npy",
        "savetxt.txt",
        "repr.txt",
        "str.txt",
        "coordinate.mtx",
        "array.mtx",
        "pattern.mtx",
        "csr.npz",
        "csc-array.npz",
        "coo.npz",
        "bsr.npz",
        "dia.npz",
        "dense.npz"
      })
  void readsWhatNumPyAndSciPyWrote(String name) throws IOException {
    assertThat(Texts.read(Texts.resource(name))).hasToString("+XZZX_\n+_XZZX\n+X_XZZ\n+ZX_XZ");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 29, 30, 31, 32, 33, 63, 64, 65, 128, 200, 20_000})
  void theLettersSurviveWithOrWithoutSeparators(int qubits) {
    long[] words = Texture.DENSE.generate(9, qubits, qubits).words();
    Tableau tableau = Tableau.fromPacked(qubits, words, new int[9]);

    String text = new String(Texts.written(tableau, CHECK_MATRIX), UTF_8);

    assertThat(Texts.read(text)).isEqualTo(tableau);
    assertThat(Texts.read(text.replace(" ", ""))).isEqualTo(tableau);
  }

  @Test
  void theFormatShowsAfterLongComments() {
    assertThat(Texts.read("# a remark\n".repeat(20_000) + "1 1\n")).hasToString("+Y");
  }

  @Test
  void aSizeOfOnesAndZerosIsAnAlistOnlyIfWeightsFollow() {
    String ones = "1 ".repeat(10) + "\n";
    String diagonal = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n";

    assertThat(Texts.read("10 10\n1 1\n" + ones + ones + diagonal + diagonal).rows()).isEqualTo(10);
    assertThat(Texts.read("10 10\n11 11\n10 00\n")).hasToString("+Y_\n+YY\n+X_");
  }

  @Test
  void aSymmetricMatrixIsMirrored() {
    assertThat(Texts.read("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 1\n2 1"))
        .isEqualTo(Texts.read("%%MatrixMarket matrix array integer symmetric\n2 2\n1\n1\n0"))
        .hasToString("+Y\n+X");
  }

  @Test
  void aCssPairGivesItsXChecksAndThenItsZChecks() {
    String alistWithAnEmptyColumn = "3 1\n1 2\n0 1 1\n2\n\n1\n1\n2 3\n";

    assertThat(Texts.readCss("1|11\n100", alistWithAnEmptyColumn)).hasToString("+XXX\n+X__\n+_ZZ");
    assertThat(Texts.readCss(COORDINATES + "0 3 0", "1 1 0")).hasToString("+ZZ_");
  }

  @Test
  void aCssPairMustAgreeOnItsQubits() {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.readCss("1 1 1", "1\n1\n0"))
        .withMessageStartingWith("hz:1:1: this matrix has 1 columns, but hx has 3.")
        .withMessageContaining("transposed");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("1 0 1\n0 1 0", "1:1", "two columns for each qubit, but this has 3"),
        arguments("1 0 1 1\n\n0 1", "3:1", "2 entries, but the row at line 1 has 4"),
        arguments("1 0 1 | 1", "1:1", "3 entries before its bar and 1 after"),
        arguments("[1 0] | [1 1]", "1:7", "a bracket ends the row"),
        arguments("1 0 1 1\n0 2 0 0", "2:3", "unexpected '2'"),
        arguments(",,1,1\n1,,1,", "2:1", "has an empty cell"),
        arguments("1\t\t1\t\n\t1\t\t1", "2:2", "has an empty cell"),
        arguments("\t1\t1\n1\t1\t", "2:1", "has an empty cell"),
        arguments("|1| |1|\n| |1|1|", "2:4", "has an empty cell"),
        arguments("1,0\t1,0\n0,0\t1,0", "1:1", "one entry or two"),
        arguments("[[1 1]]\n[[0 1]]", "2:1", "a second matrix"),
        arguments("q0,q1,q2\nabout 1,0,1\n0,1,1", "2:1", "unexpected 'about'"),
        arguments("1 0 0.5 1", "1:5", "unexpected '0.5'"),
        arguments("1 0 -1 1", "1:5", "unexpected '-1'"),
        arguments("1 0 1 1\n0 1 ? 0", "2:5", "unexpected '?'"),
        arguments("#N/A,0,1,1\n0,1,0,0", "1:1", "a spreadsheet left the error #N/A"),
        arguments("1 0; 0 1", "1:4", "semicolon"),
        arguments("Hx = [1 1]\nHz = [1 1]", "2:1", "unexpected 'Hz'"),
        arguments("[[1 0 ... 1 1]]", "1:7", "left out in printing"),
        arguments("[[1 0]\n ...\n [1 1]]", "2:2", "left out in printing"),
        arguments("1 0 \u2026 1 1", "1:5", "left out in printing"),
        arguments("[[1 0]\n [1 1]", "2:7", "cut short"),
        arguments("3\u00D72 BitMatrix:\n 1 0\n 0 1", "1:1", "promises 3 rows of 2 entries"),
        arguments("Columns 1 and 2\n1 0\nColumns 5 and 6\n1 0", "3:1", "columns from 3 on"),
        arguments("Columns 1 and 2\n1 0\n1 1\nColumns 3 and 4\n1 0", "5:1", "the first have 2"),
        arguments(COORDINATES + "2 4 2\n1 1 1\n", "3:5", "cut short, after 1 of its 2 entries"),
        arguments(COORDINATES + "2 4 1\n1 1 1\n2 2 1", "4:1", "more entries than line 2"),
        arguments(COORDINATES + "2 4 1\n0 1 1", "3:1", "a row from 1 to 2, but found '0'"),
        arguments(COORDINATES + "2 4 1\n1 5 1", "3:3", "a column from 1 to 4"),
        arguments(COORDINATES + "2 4 1\n1 1\n", "3:4", "the line ends where a value"),
        arguments(COORDINATES + "2 4 1\n1 1 2", "3:5", "a value of 0, 1 or -1"),
        arguments(COORDINATES + "2 4 2\n1 1 1\n1 1 1", "4:5", "given twice"),
        arguments(COORDINATES + "1 2000000000 0", "2:1", "at most 16,777,216 qubits"),
        arguments(COORDINATES + "1000000000 2 0", "2:1", "at most 16,777,216 rows"),
        arguments(COMPLEX + "1 2 1\n1 3 1 0", "3:3", "a column from 1 to 2"),
        arguments(COMPLEX + "1 2 1\n1 1 1", "3:6", "the file ends where a value"),
        arguments(COMPLEX + "%\n% Field: GF(3)\n1 2 1\n1 1 1 -1", "3:1", "over 'GF(3)'"),
        arguments("1000000000 5\n3 6\n", "1:1", "at most 16,777,216 qubits"),
        arguments("2 1\n1 2\n1 1\n2\n1\n", "6:1", "cut short"),
        arguments("2 1\n1 2\n1 1\n2\n1\n1\n1", "7:1", "cut short, in the list of row 1"),
        arguments("2 1\n1 1\n1 1\n1\n1\n1\n1", "6:1", "weight of 1, but 2 of the columns"),
        arguments("2 1\n1 1\n1 0\n1\n1\n0\n2", "7:1", "that column does not list the row"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("mistakes")
  void pointsAtTheMistake(String text, String place, String cause) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(text))
        .withMessageStartingWith("in:" + place + ": ")
        .withMessageContaining(cause);
  }

  @Test
  void aComplexMatrixIsNoHalfOfACode() {
    String whole = COMPLEX + "1 2 1\n1 1 1 1";

    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.readCss(whole, whole))
        .withMessageContaining("Give it alone");
    assertThat(Texts.read(whole).mayBeHalfACode()).isFalse();
    assertThat(Texts.read("1 0 1 0").mayBeHalfACode()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"two-arrays.npz, holds 'hz'", "repeated-entry.npz, 'entry [0, 1] is neither'"})
  void anArchiveHoldsOneMatrixOfBits(String name, String cause) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(Texts.resource(name)))
        .withMessageContaining(cause);
  }

  @Test
  void aDamagedArchiveIsRefusedOrReadsAsBefore() throws IOException {
    byte[] file = Texts.resource("csr.npz");
    Tableau whole = Texts.read(file);
    for (int at = 4; at < file.length; at += 7) {
      byte[] flipped = file.clone();
      flipped[at] ^= 4;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(file, at))) {
        try {
          assertThat(Texts.read(damaged)).isEqualTo(whole);
        } catch (FileFormatException refusal) {
          assertThat(refusal).hasMessageStartingWith("in: ");
        }
      }
    }
  }

  @Test
  void aDamagedNumPyFileIsRefused() throws IOException {
    byte[] file = Texts.resource("uint8.npy");
    byte[] withATwo = file.clone();
    withATwo[file.length - 1] = 2;

    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(Arrays.copyOf(file, file.length - 1)))
        .withMessageContaining("cut short");
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(withATwo))
        .withMessageContaining("entry [3, 9] is neither 0 nor 1");
  }
}
