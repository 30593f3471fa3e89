package io.kernelflux.cli;

import static io.kernelflux.cli.DecEvalCommandTest.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The mesh is a string of three segments, whose Laplacian has the eigenvalues -9 and -27 inside.
 */
class DecEigenCommandTest {
  private static final String STRING = "--expr laplacian(u) --count 2 --fixed u=boundary";

  @Test
  void itPrintsAnEigenvalueALine() {
    assertThat(numbers(eigen(STRING).result()))
        .containsExactly(new double[] {-9, -27}, within(1e-7));
  }

  @Test
  void itWritesTheModesAndStillPrintsTheirEigenvalues(@TempDir Path folder) throws IOException {
    Path all = folder.resolve("modes.vtu");
    Path first = folder.resolve("first.txt");

    assertThat(numbers(eigen(STRING, "-o", all.toString()).result())).hasSize(2);
    assertThat(numbers(eigen(STRING, "--mode", "0", "-o", first.toString()).result())).hasSize(2);

    assertThat(Files.readString(all)).contains("u_0", "u_1");
    assertThat(numbers(Files.readString(first)))
        .containsExactly(new double[] {0, Math.sqrt(1.5), Math.sqrt(1.5), 0}, within(1e-7));
  }

  @ParameterizedTest
  @CsvSource({
    "--expr codiff(u*u) --count 1, not defined",
    "--expr laplacian(u) --count 5, has 4",
    "--expr laplacian(u) --count 1 --fixed u=boundary:1, is 0 where it is fixed",
    "--expr laplacian(u) --count 1 --mode 0, needs -o"
  })
  void badInputIsRefused(String options, String reason) {
    Run run = eigen(options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(reason);
  }

  private static Run eigen(String options, String... more) {
    String[] words = ("dec eigen line:3 --unknown u:primal0 " + options).split(" ", -1);
    return Run.withInput("", Stream.of(words, more).flatMap(Stream::of).toArray(String[]::new));
  }
}
