package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.stabilizer.Tableau;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExampleCodesTest {
  private static final Path CODES = Path.of("../../examples/codes");

  @ParameterizedTest
  @CsvSource({
    "five-qubit, 5, 1, 4",
    "steane, 7, 1, 3",
    "shor, 9, 1, 2",
    "surface-5, 25, 1, 12",
    "bivariate-bicycle-144, 144, 12, 66"
  })
  void isAValidCodeOfTheStatedSize(
      String name, int qubits, int logicalQubits, int xRank, @TempDir Path folder)
      throws IOException {
    Path code = CODES.resolve(name + ".txt");
    Path factsFile = folder.resolve("facts.json");

    String rows = Run.of("canonicalize", code.toString(), "--facts", factsFile.toString()).result();

    JsonNode facts = new ObjectMapper().readTree(factsFile.toFile());
    int rank = qubits - logicalQubits;
    assertThat(facts.at("/qubits").asInt()).isEqualTo(qubits);
    assertThat(facts.at("/standard/rank").asInt()).isEqualTo(rank);
    assertThat(facts.at("/standard/xRank").asInt()).isEqualTo(xRank);
    assertThat(rows.lines().skip(rank)).allMatch(row -> row.matches("\\+_+"), "is +1");
    assertRowsCommute(Tableau.parse(Files.readString(code)));
  }

  private static void assertRowsCommute(Tableau code) {
    for (int a = 0; a < code.rows(); a++) {
      for (int b = 0; b < a; b++) {
        assertThat(clashes(code, a, b)).as("clashes of rows %d and %d", a, b).isEven();
      }
    }
  }

  private static long clashes(Tableau code, int a, int b) {
    return IntStream.range(0, code.qubits())
        .filter(qubit -> code.letter(a, qubit) != '_' && code.letter(b, qubit) != '_')
        .filter(qubit -> code.letter(a, qubit) != code.letter(b, qubit))
        .count();
  }
}
