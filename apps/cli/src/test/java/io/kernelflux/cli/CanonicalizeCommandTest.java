package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.Devices;
import io.kernelflux.cli.common.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CanonicalizeCommandTest {
  private static final String BELL = "-YY\nZZ\n";
  private static final String CANONICAL_BELL = "+XX\n+ZZ\n";

  @TempDir Path folder;

  @Test
  void readsAFileAndPrintsTheStandardForm() throws IOException {
    Path input = Files.writeString(folder.resolve("bell pair.txt"), BELL);

    assertThat(Run.of("canonicalize", input.toString()).result()).isEqualTo(CANONICAL_BELL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--form STANDARD",
        "--device JVM --threads 1",
        "--device Auto",
        "--strategy Host-Sync",
        "--strategy HOST_ASYNC",
        "-o -"
      })
  void takesOptionsInAnySpelling(String options) {
    assertThat(onBell(options.split(" ")).result()).isEqualTo(CANONICAL_BELL);
  }

  @ParameterizedTest
  @MethodSource("devicesAndStrategies")
  void everyDeviceAndStrategyGivesTheSameRows(String options) {
    assertThat(onBell(options.split(" ")).result()).isEqualTo(CANONICAL_BELL);
  }

  static Stream<String> devicesAndStrategies() {
    return Devices.discover().block().devices().stream()
        .flatMap(
            device ->
                Spelling.of(device.strategies()).stream()
                    .map(strategy -> "--device " + device.id() + " --strategy " + strategy))
        // PoCL takes over a minute to compile this one, which the conformance suite has as a slow
        // test.
        .filter(options -> !options.matches(".*opencl.*atomic-barrier"));
  }

  @Test
  void withoutPhasesTheSignsStayWhereTheyWere() {
    assertThat(onBell("--no-phases").result()).isEqualTo("-XX\n+ZZ\n");
  }

  @Test
  void writesTheRowsAndTheFactsToFiles() throws IOException {
    Path rows = folder.resolve("rows.txt");
    Path facts = folder.resolve("facts.json");

    Run run = onBell("-o", rows.toString(), "--facts", facts.toString());

    assertThat(run.result()).isEmpty();
    assertThat(rows).hasContent(CANONICAL_BELL);
    assertThat(facts)
        .content()
        .isEqualToIgnoringWhitespace(
            """
            {"rows": 2, "qubits": 2, "standard": {"xRank": 1, "rank": 2}}""");
  }

  @Test
  void mayReplaceItsInput() throws IOException {
    Path file = Files.writeString(folder.resolve("bell.txt"), BELL);

    assertThat(Run.of("canonicalize", file.toString(), "-o", file.toString()).result()).isEmpty();
    assertThat(file).hasContent(CANONICAL_BELL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "standard | +_XX +Z__ +_ZZ +___ | {'xRank':1,'rank':3}",
        "rref | +___ +_ZZ +_XX +Z__ | {'remaining':1}",
        "gottesman | +X_X +_Z_ +Z_Z +___ | {'r':1,'s':2,'xPermutation':[1,0,2],'zPermutation':[0,1,2]}",
        "clipped | +Z__ +_XX +_ZZ +___ | {'rank':3}",
        "stim | +Z__ +_XX +_ZZ | {'rank':3}"
      })
  void printsEachFormAndItsFacts(String form, String rows, String facts) throws IOException {
    Path file = folder.resolve("facts.json");

    Run run =
        Run.withInput(
            "_ZZ _XX Z__ ZXX", "canonicalize", "-", "--form", form, "--facts", file.toString());

    assertThat(run.result().lines()).containsExactly(rows.split(" "));
    assertThat(new ObjectMapper().readTree(file.toFile()).get(form))
        .hasToString(facts.replace('\'', '"'));
  }

  @Test
  void onlyTheResultMayReplaceTheInput() throws IOException {
    String file = Files.writeString(folder.resolve("in.txt"), "ZZ XX").toString();

    assertThat(Run.of("canonicalize", file, "--facts", file).refusal())
        .contains("would replace the input");
    assertThat(Run.of("canonicalize", file, "-o", file).result()).isEmpty();
    assertThat(Path.of(file)).hasContent("+XX\n+ZZ\n");
  }

  @Test
  void stimsFormDoesNotHideAContradiction() {
    assertThat(Run.withInput("XX -XX ZZ", "canonicalize", "-", "--form", "stim").refusal())
        .contains("not a stabilizer state");
  }

  @Test
  void theGottesmanFormNamesItsPermutation() throws IOException {
    String words = "The columns are the input's qubits 1 0 2";
    String input = Files.writeString(folder.resolve("in.txt"), "_ZZ _XX Z__").toString();
    String binary = folder.resolve("out.kft").toString();

    assertThat(Run.of("canonicalize", input, "--form", "gottesman").result())
        .isEqualTo("# " + words + "\n+X_X\n+_Z_\n+Z_Z\n");
    assertThat(Run.of("canonicalize", input, "--form", "gottesman", "-o", binary).err())
        .contains(words);
    Run.of("canonicalize", input, "--form", "gottesman", "-o", folder.resolve("many") + "/");
    assertThat(folder.resolve("many/in.txt")).content().startsWith("# " + words);
    assertThat(Run.withInput("X70000", "canonicalize", "-", "--form", "gottesman").result())
        .startsWith("# The columns are the input's qubits 70000 0-69999\n+X_");
    assertThat(Run.withInput("XX ZZ", "canonicalize", "-", "--form", "gottesman").result())
        .isEqualTo("+XX\n+ZZ\n");
  }

  @Test
  void badTextIsRefusedByItsPlaceAndLeavesTheOldOutput() throws IOException {
    Path output = Files.writeString(folder.resolve("out.txt"), "old");

    Run run = Run.withInput("XX\nZQ\n", "canonicalize", "-", "-o", output.toString());

    assertThat(run.refusal()).contains("<stdin>:2:2: unknown letter 'Q'");
    assertThat(output).hasContent("old");
  }

  @Test
  void aMissingFileIsBadInput() {
    assertThat(Run.of("canonicalize", "absent.txt").refusal())
        .contains("Cannot read absent.txt: no such file.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--form echelon | is not one of: standard, rref",
        "--facts same -o same | would both go to same",
        "--qubits 0 | needs --form rref",
        "--form rref --qubits 2 | names qubit 2",
        "--strategy fast | host-async",
        "--device jvm --strategy device-launch | cannot run loop strategy",
        "--device tpu | names no device",
        "--device cuda:99 | is not available",
        "--threads 0 | number of threads",
        "-o absent/out.txt | there is no folder",
        "--facts . | it is a folder",
        "--phases | See 'kernelflux canonicalize --help'"
      })
  void refusesBadOptions(String options, String message) {
    assertThat(onBell(options.split(" ")).refusal()).contains(message);
  }

  private static Run onBell(String... options) {
    Stream<String> args = Stream.concat(Stream.of("canonicalize", "-"), Stream.of(options));
    return Run.withInput(BELL, args.toArray(String[]::new));
  }
}
