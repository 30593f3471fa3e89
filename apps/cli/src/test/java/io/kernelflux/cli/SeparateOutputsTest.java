package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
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
    Files.createLink(folder.resolve("hard-a"), folder.resolve("a.txt"));
    Files.writeString(folder.resolve("circuit"), "H 0\n");
    Files.writeString(folder.resolve("checks"), "1 1\n");
    Files.writeString(folder.resolve("mesh"), "v 0 0 0\nv 1 0 0\nl 1 2\n");
    Files.writeString(folder.resolve("u"), "1\n3\n");
    Files.writeString(folder.resolve("twice"), "{\"kind\": \"identity\", \"alpha\": 2}");
    Files.writeString(folder.resolve("dense"), "{\"kind\": \"dense\"}");
    Files.writeString(
        folder.resolve("tensor"),
        "{\"symmetry\": \"Z2\", \"codomain\": [], \"domain\": [], \"data\": [21]}");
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
    "stabilizer check @a.txt -o @hard-a, --output would replace the input",
    "dec eval @a.txt --expr 1 -o @to-a, --output would replace the input"
  })
  void aLinkHidesNoClash(String line, String message) {
    assertThat(run(line).refusal()).contains(message);
    assertThat(folder.resolve("a.txt")).hasContent("ZZ XX");
    assertThat(folder.resolve("new")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "stabilizer run @circuit, circuit",
    "stabilizer convert @circuit, circuit",
    "canonicalize @circuit, circuit",
    "stabilizer convert --hx @checks --hz @checks, checks",
    "stabilizer check @a.txt, a.txt",
    "stabilizer entropy @a.txt, a.txt",
    "stabilizer logicals @a.txt, a.txt",
    "stabilizer equal @a.txt @b.txt, b.txt",
    "tensor apply @tensor @twice, twice",
    "tensor apply @tensor @dense, tensor",
    "bench tensor --cases @twice, twice",
    "mesh info @mesh, mesh",
    "dec eval @mesh --field u:primal0=@u --expr d(u), u",
    "dec eval @mesh --field u:primal0=@u --expr u --explain, u",
    "dec simulate @mesh --field u:primal0=@u --define v=u --rate u=v --rate v=u --dt 1 --steps 1, u"
  })
  void aResultNeverReplacesAnInputOfAnotherKind(String line, String input) throws IOException {
    String before = Files.readString(folder.resolve(input));

    assertThat(run(line + " -o @here/" + input).refusal()).contains("would replace the input");
    assertThat(folder.resolve(input)).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource({
    "canonicalize @a.txt -o @to-a, a.txt, +XX",
    "stabilizer convert @a.txt -o @a.txt, a.txt, +ZZ",
    "tensor apply @tensor @twice -o @tensor, tensor, 42",
    "dec eval @mesh --field u:primal0=@u --expr 2*u -o @u, u, 6.0",
    "dec simulate @mesh --field u:primal0=@u --rate u=u --dt 1 --steps 1 --integrator euler"
        + " --no-frames -o @u, u, 6.0"
  })
  void aResultMayReplaceAnInputOfItsOwnKind(String line, String input, String result) {
    assertThat(run(line + " --device jvm").result()).isEmpty();
    assertThat(folder.resolve(input)).content().contains(result);
  }

  private Run run(String line) {
    return Run.of(
        Stream.of(line.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }
}
