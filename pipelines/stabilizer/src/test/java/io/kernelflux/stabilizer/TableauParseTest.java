package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableauParseTest {
  static List<Arguments> peerCases() throws IOException {
    JsonNode peers;
    try (InputStream json = TableauParseTest.class.getResourceAsStream("/parsing/parsing.json")) {
      peers = new ObjectMapper().readTree(json);
    }
    List<Arguments> cases = new ArrayList<>();
    for (JsonNode example : peers.get("quantumClifford")) {
      if (example.hasNonNull("rows")) {
        StringJoiner rows = new StringJoiner("\n");
        example.get("rows").forEach(row -> rows.add(row.asText()));
        cases.add(arguments(example.get("text").asText(), rows.toString()));
        cases.add(arguments(example.get("printed").asText(), rows.toString()));
      }
    }
    for (JsonNode example : peers.get("stim")) {
      if (example.hasNonNull("row") && !example.get("row").asText().matches("[+-]i?")) {
        cases.add(arguments(example.get("text").asText(), example.get("row").asText()));
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("peerCases")
  void readsWhatThePeersRead(String text, String rows) {
    assertThat(Tableau.parse(text)).hasToString(rows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# a code, na\u00EFve\n\nXX_ # first\n\n-_ZZ# second",
        "XXI\r\n-IZZ\r\n",
        "# comment\rXXI\r-IZZ\r",
        "\uFEFFxxi\n\uFEFF-_zZ",
        "XXI-IZZ",
        "['+XX_', '-_ZZ']",
        "\"XXI\";\"-IZZ\";;",
        "\u201CXXI\u201D, \u201C\u2013IZZ\u201D",
        "S\"XXI\n  -IZZ\"",
        "```text\nXXI\n-IZZ\n```",
        "[stim.PauliString(\"+XX_\"), stim.PauliString(\"-_ZZ\")]",
        "XXI\u00A0\u2212\u00A0IZZ",
        "X0*X1 -Z1*Z2",
        "x1*X00*i2\n- Z2*Z1",
        "X0*X1\n-_ZZ",
        "XX_\niZ1*X2*Y2"
      })
  void readsEverySpellingOfOneTableau(String text) {
    assertThat(Tableau.parse(text)).hasToString("+XX_\n-_ZZ");
  }

  @ParameterizedTest
  @CsvSource({
    "X0*Y0,+iZ",
    "Y0*Z0,+iX",
    "Z0*X0,+iY",
    "Y0*X0,-iZ",
    "Z0*Y0,-iX",
    "X0*Z0,-iY",
    "Y0*Y0,+_",
    "iix,+i_X",
    "Ix,+_X",
    "xi,+X_",
    "-i iX,-i_X"
  })
  void findsThePhase(String text, String row) {
    assertThat(Tableau.parse(text)).hasToString(row);
  }

  @Test
  void padsSparseRowsToTheWidest() {
    Tableau tableau = Tableau.parse("Z70\nX200*Y1\nX130");
    assertThat(tableau.row(0)).isEqualTo("+" + "_".repeat(70) + "Z" + "_".repeat(130));
    assertThat(tableau.row(1)).isEqualTo("+_Y" + "_".repeat(198) + "X");
    assertThat(tableau.row(2)).isEqualTo("+" + "_".repeat(130) + "X" + "_".repeat(70));
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("", 1, 1, "no rows"),
        arguments("# nothing\n", 2, 1, "no rows"),
        arguments("XX\r\n\rZQ", 3, 2, "unknown letter 'Q'"),
        arguments("X".repeat(100_000) + "Q", 1, 100_001, "unknown letter 'Q'"),
        arguments("\u2212\u00A0X\u03A7", 1, 4, "(U+03A7)"),
        arguments("X\0X\0", 1, 2, "UTF-8"),
        arguments("XX\n ZZZ", 2, 2, "3 letters, but the row at line 1, column 1 has 2"),
        arguments("xxi\nizz", 2, 1, "lower-case i"),
        arguments("izz\nxxi", 2, 1, "lower-case i"),
        arguments("i3", 1, 1, "lower-case i"),
        arguments("XX -\nZZ", 1, 4, "sign has no letters"),
        arguments("--XX", 1, 1, "sign has no letters"),
        arguments("+ iXX", 1, 3, "between the sign and i"),
        arguments("X 1", 1, 3, "unexpected '1'"),
        arguments("_0", 1, 2, "unexpected '0'"),
        arguments("XX*ZZ", 1, 3, "unexpected '*'"),
        arguments("X0 * Y1", 1, 4, "without blanks"),
        arguments("X0Y1", 1, 3, "expected * or the end of the row, but found 'Y'"),
        arguments("X0*", 1, 4, "expected a letter"),
        arguments("X0*Y", 1, 5, "expected a qubit number"),
        arguments("XX\nZ2", 2, 1, "names qubit 2"),
        arguments("Z2\nXX", 2, 1, "names qubit 2"),
        arguments("X999999999", 1, 2, "qubit 999999999 is too large"),
        arguments("X" + "9".repeat(40), 1, 2, "at most 16,777,216 qubits"),
        arguments("X0\n".repeat(5000) + "Z16777215", 5001, 1, "5,001 rows on 16,777,216 qubits"));
  }

  @ParameterizedTest(name = "{3}")
  @MethodSource("mistakes")
  void pointsAtTheMistake(String text, long line, long column, String cause) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Tableau.parse(text))
        .withMessageStartingWith("text:%d:%d: ", line, column)
        .withMessageContaining(cause)
        .returns("text", FileFormatException::source)
        .returns(line, FileFormatException::line)
        .returns(column, FileFormatException::column);
  }

  @Test
  void readsRowsUpToTheWidthLimit() {
    String widest = "X".repeat(1 << 24);
    assertThat(Tableau.parse(widest).qubits()).isEqualTo(1 << 24);
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Tableau.parse(widest + "X"))
        .withMessageContaining("at most 16,777,216 qubits");
  }
}
