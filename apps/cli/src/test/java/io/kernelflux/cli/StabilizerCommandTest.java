package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that examine a state. */
class StabilizerCommandTest {
  private static final String GHZ = "XXXX ZZ__ _ZZ_ __ZZ";

  @TempDir Path folder;

  @Test
  void checkPrintsTheRankOfAValidTableau() {
    assertThat(on("ZZ_ _ZZ Z_Z", "check").result())
        .isEqualTo(
            "rows: 3\nqubits: 3\nrank: 2\ncode: [[3,1]]\nvalid: This is a mixed state or a code.\n");
  }

  @Test
  void checkNamesAndShowsTheRowsOfAnInvalidOne() {
    Run run = on("XX_ __Z -_ZZ", "check");

    assertThat(run.status()).isOne();
    assertThat(run.out()).contains("Rows 0 and 2 anticommute", "row 0: +XX_", "row 2: -_ZZ");
  }

  @Test
  void checkAlsoSpeaksJson() throws IOException {
    assertThat(on(GHZ, "check", "--json").json().get("verdict").asText()).isEqualTo("pure");
    assertThat(on("XXXX ZZZZ", "check", "--json").json().get("logicalQubits").asInt()).isEqualTo(2);
  }

  @Test
  void aLoneMatrixThatAnticommutesMayBeHalfOfACssCode() {
    String half = "1 1 0 0\n0 1 1 0\n";

    assertThat(on(half, "check").out()).contains("anticommute", "--hx and --hz");
    assertThat(on(half, "check", "--json").out()).contains("--hx and --hz");
    assertThat(on(half, "entropy").refusal()).contains("--hx and --hz");
    assertThat(on("X_ Z_", "check").out()).doesNotContain("--hx");
  }

  @Test
  void anAlistThatCommutesEitherWayNeedsItsOrder() throws IOException {
    String both = "2 4\n4 2\n4 4\n2 2 2 2\n1 2 3 4\n1 2 3 4\n";
    String file = Files.writeString(folder.resolve("both.alist"), both).toString();

    assertThat(on(both, "check").refusal()).contains("--alist rows-first");
    assertThat(on(both, "convert", "--alist", "rows-first").result()).isEqualTo("+YY\n+YY\n");
    assertThat(
            Run.of("stabilizer", "check", "--hx", file, "--hz", file, "--alist", "rows-first")
                .result())
        .contains("[[4,2]]");
  }

  @Test
  void logicalsOffersAndTakesAGaugeGroup() throws IOException {
    String baconShor = "XXII IIXX ZIZI IZIZ";

    assertThat(on(baconShor, "logicals").refusal()).contains("anticommute", "--subsystem");
    JsonNode code = on(baconShor, "logicals", "--subsystem").json();
    assertThat(code.at("/stabilizers/rows")).hasToString("[\"+XXXX\",\"+ZZZZ\"]");
    assertThat(code.get("gaugeQubits").asInt()).isOne();
    assertThat(code.get("logicalQubits").asInt()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"-YY ZZ XX, 0", "XX -ZZ, 1", "XX, 1", "XX_ ZZ_, 1", "XX Z_, 2"})
  void equalAnswersByItsStatus(String other, int status) throws IOException {
    Path bell = Files.writeString(folder.resolve("bell.txt"), "XX ZZ");

    assertThat(on(other, "equal", bell.toString()).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0 | 1", "0-1,3 | 1", "3, 0 - 2 | 0", "0-3,2 | 0"})
  void entropyTakesRangesWithBothEnds(String qubits, String bits) {
    assertThat(on(GHZ, "entropy", "--qubits", qubits).result()).isEqualTo(bits + "\n");
  }

  @Test
  void entropyPrintsAndDrawsEveryCut() throws IOException {
    Path picture = folder.resolve("cuts.png");

    assertThat(on(GHZ, "entropy", "--picture", picture.toString()).result().lines())
        .containsExactly("0", "1", "1", "1", "0");
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "0-1000000000000, names qubit 1000000000000",
    "3-1, runs backwards",
    "a, neither a qubit",
    "',', names no qubit"
  })
  void entropyRefusesBadQubits(String qubits, String message) {
    assertThat(on(GHZ, "entropy", "--qubits", qubits).refusal()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({
    "entropy, X Z, Rows 0 and 1 anticommute",
    "logicals, _Z_ Z__ _X_, Rows 0 and 2 anticommute",
    "logicals, _Z +iX_, Row 1 has an imaginary phase",
    "entropy, ZZ_ -ZZ_ __X, The product of rows 0 and 1 is minus the identity"
  })
  void whatNeedsAStateRefusesOtherRowsByTheirNumbersInTheFile(
      String command, String rows, String fault) {
    assertThat(on(rows, command).refusal()).contains(fault);
  }

  @Test
  void logicalsPrintsFourLists() throws IOException {
    assertThat(on("ZZ", "logicals").json().toString().replace('"', '\''))
        .isEqualTo(
            "{'stabilizers':{'rows':['+ZZ']},'destabilizers':{'rows':['+X_']},"
                + "'logicalX':{'rows':['+XX']},'logicalZ':{'rows':['+_Z']}}");
    assertThat(on("Z", "logicals").json().at("/logicalX/rows")).isEmpty();
  }

  private static Run on(String input, String command, String... options) {
    String[] args = {"stabilizer", command, "-"};
    return Run.withInput(
        input, Stream.of(args, options).flatMap(Stream::of).toArray(String[]::new));
  }
}
