package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege there")
class SeparateOutputsTest {
  @TempDir Path folder;

  @BeforeEach
  void makeLinks() throws IOException {
    Files.writeString(folder.resolve("a.txt"), "ZZ XX");
    Files.writeString(folder.resolve("b.txt"), "Z");
    Files.createSymbolicLink(folder.resolve("to-a"), Path.of("a.txt"));
    Files.createSymbolicLink(folder.resolve("to-new"), Path.of("new"));
    Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
  }

  @ParameterizedTest
  @CsvSource({
    "canonicalize @a.txt --facts @to-a, --facts would replace the input",
    "canonicalize @to-a --picture @here/a.txt, --picture would replace the input",
    "canonicalize @a.txt --facts @to-new -o @new, would both go to",
    "canonicalize @a.txt --facts @here/new -o @new, would both go to",
    "canonicalize @a.txt @b.txt -o @here, would replace the input",
    "dec eval @a.txt --expr 1 -o @to-a, -o would replace the input"
  })
  void aLinkHidesNoClash(String line, String message) {
    assertThat(run(line).refusal()).contains(message);
    assertThat(folder.resolve("a.txt")).hasContent("ZZ XX");
    assertThat(folder.resolve("new")).doesNotExist();
  }

  @Test
  void theMainResultMayChangeItsInputInPlace() {
    assertThat(run("canonicalize @a.txt -o @to-a --device jvm").status()).isZero();
    assertThat(folder.resolve("a.txt")).hasContent("+XX\n+ZZ\n");
  }

  private Run run(String line) {
    return Run.of(
        Stream.of(line.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }
}
