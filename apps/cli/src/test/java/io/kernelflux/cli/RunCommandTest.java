package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  private static final String COINS = "REPEAT 100 {\nH 0\nMR 0\n}";

  @TempDir Path folder;

  @Test
  void printsTheRowsAsTheGatesLeaveThem() {
    assertThat(Run.withInput("H 1\nCX 1 0\nZ 0", "stabilizer", "run", "-").result())
        .isEqualTo("+ZZ\n-XX\n");
  }

  @Test
  void writesOutcomesAndRowsToTheirFiles() throws IOException {
    Path circuit = Files.writeString(folder.resolve("c.stim"), "X 1\r\nM 0 1 !0\r\n");
    Path outcomes = folder.resolve("m.01");
    Path rows = folder.resolve("rows.txt");

    Run run = Run.of("stabilizer", "run", "" + circuit, "--measurements=" + outcomes, "-o" + rows);

    assertThat(run.result()).isEmpty();
    assertThat(Files.readString(outcomes)).isEqualTo("011\n");
    assertThat(Files.readString(rows)).isEqualTo("+Z_\n-_Z\n");
  }

  @Test
  void onlyASeedRepeatsTheOutcomes() {
    assertThat(coins("--seed=5"))
        .matches("[01]{100}\n\\+Z\n")
        .isEqualTo(coins("--seed=5"))
        .isNotEqualTo(coins("--seed=6"));
    assertThat(coins("--device=jvm")).isNotEqualTo(coins("--device=jvm"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          H 0;X_ERROR(1.1) 0 | <stdin>:2:12: X_ERROR takes probabilities
          H 1000000000       | <stdin>:1:3: A target's number is a whole number from 0 to 16,777,215
          TICK;H 1000000     | Line 2 of <stdin> uses qubit 1000000. A tableau must fit
          TICK               | <stdin> uses no qubit
          """)
  void refusesByLineAndKeepsTheOldOutcomes(String text, String message) throws IOException {
    Path outcomes = Files.writeString(folder.resolve("m.01"), "old");

    Run run =
        Run.withInput(
            text.replace(';', '\n'), "stabilizer", "run", "-", "--measurements=" + outcomes);

    assertThat(run.refusal()).contains(message);
    assertThat(outcomes).hasContent("old");
  }

  @Test
  void refusesToWriteBothResultsToOneFile() {
    Path both = folder.resolve("both");

    Run run = Run.withInput(COINS, "stabilizer", "run", "-", "--measurements=" + both, "-o" + both);

    assertThat(run.refusal()).contains("would both go to");
  }

  @Test
  void aMissingFileIsBadInput() {
    assertThat(Run.of("stabilizer", "run", "absent.stim").refusal()).contains("absent.stim");
  }

  private static String coins(String option) {
    return Run.withInput(COINS, "stabilizer", "run", "-", option, "--measurements", "-").result();
  }
}
