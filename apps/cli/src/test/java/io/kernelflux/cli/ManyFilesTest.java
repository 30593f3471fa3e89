package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyFilesTest {
  private static final String BELL = "+XX\n+ZZ\n";

  @TempDir Path folder;
  private Path in;
  private Path out;

  @BeforeEach
  void writeInputs() throws IOException {
    in = folder.resolve("in put");
    out = folder.resolve("out");
    Files.createDirectories(in.resolve("deeper"));
    Files.writeString(in.resolve("a.txt"), "ZZ XX");
    Files.writeString(in.resolve("b.stim"), "H 0\nCX 0 1\n");
    Files.writeString(in.resolve("deeper/c.txt"), "-YY XX");
    Files.writeString(in.resolve(".hidden"), "not a tableau");
  }

  @Test
  void aFolderGivesAResultForEachFile() {
    Run run = canonicalize();

    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("3 written (3 on jvm), 0 up to date, 0 failed");
    Stream.of("a.txt", "b.stim.txt", "deeper/c.txt")
        .forEach(name -> assertThat(out.resolve(name)).hasContent(BELL));
  }

  @Test
  void withoutAFolderTheResultsArePrintedInOrder() {
    Path first = in.resolve("deeper/c.txt");
    Path second = in.resolve("a.txt");

    assertThat(
            Run.of("canonicalize", first.toString(), second.toString(), "--device", "jvm").result())
        .isEqualTo("# " + first + "\n" + BELL + "# " + second + "\n" + BELL);
  }

  @Test
  void badFilesAreReportedAndTheOthersGoOn() throws IOException {
    Files.writeString(in.resolve("a.txt"), "XX\nZQ\n");

    Run run = canonicalize(folder.resolve("absent.txt").toString());

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .contains("a.txt:2:2: unknown letter", "absent.txt: no such file", "2 written", "2 failed");
    assertThat(out.resolve("a.txt")).doesNotExist();
    assertThat(out.resolve("deeper/c.txt")).hasContent(BELL);
  }

  @Test
  void aSecondRunDoesOnlyWhatIsMissingChangedOrDamaged() throws IOException {
    canonicalize();
    assertThat(canonicalize().err()).contains("0 written, 3 up to date");

    Files.writeString(out.resolve(".kernelflux-done"), "\n1f3a", StandardOpenOption.APPEND);
    Files.writeString(in.resolve("a.txt"), "ZZ -XX");
    Files.writeString(out.resolve("b.stim.txt"), "+XX\n");
    assertThat(canonicalize().err()).contains("2 written", "1 up to date");
    assertThat(out.resolve("a.txt")).hasContent("-XX\n+ZZ\n");
    assertThat(out.resolve("b.stim.txt")).hasContent(BELL);

    Files.delete(out.resolve("deeper/c.txt"));
    assertThat(canonicalize().err()).contains("1 written", "2 up to date");
    assertThat(canonicalize("--form", "rref").err()).contains("3 written");
  }

  /** The journal is as the first release wrote it. */
  @Test
  void aFolderOfVersionOneIsStillUpToDate() throws IOException {
    Files.createDirectories(out);
    try (InputStream journal = getClass().getResourceAsStream("version-1.kernelflux-done")) {
      Files.copy(journal, out.resolve(".kernelflux-done"));
    }
    Files.delete(in.resolve("deeper/c.txt")); // Its name is spelled differently on Windows.
    Files.writeString(out.resolve("a.txt"), BELL);
    Files.writeString(out.resolve("b.stim.txt"), BELL);

    assertThat(canonicalize().err()).contains("0 written, 2 up to date");

    Files.writeString(out.resolve("a.txt"), "+ZZ\n+XX\n");
    Files.writeString(out.resolve("b.stim.txt"), "+ZZ\n+XX\n");
    assertThat(canonicalize("--form", "rref", "--qubits", "0-1", "--no-phases").err())
        .contains("0 written, 2 up to date");
  }

  @Test
  void resultsInsideTheInputFolderAreNotInputs() {
    out = in.resolve("results");
    canonicalize();

    assertThat(canonicalize().err()).contains("0 written, 3 up to date");
    out = in.resolve("others");
    assertThat(canonicalize().err()).contains("3 written");
  }

  @Test
  void aSlashMakesTheOutputOfOneFileAFolder() {
    Run.of("canonicalize", in.resolve("a.txt").toString(), "-o", out + "/", "--device", "jvm");

    assertThat(out.resolve("a.txt")).hasContent(BELL);
  }

  @Test
  void noResultMayReplaceAnInputOrAnother() throws IOException {
    Path namesake = Files.writeString(folder.resolve("a.txt"), "Z");
    assertThat(canonicalize(namesake.toString()).refusal()).contains("would both go to");

    out = in;
    assertThat(canonicalize().refusal()).contains("which is an input");
    assertThat(in.resolve("a.txt")).hasContent("ZZ XX");
  }

  @Test
  void optionsForOneInputAreRefused() {
    assertThat(canonicalize("--facts", "f.json").refusal()).contains("--facts goes with one input");
  }

  private Run canonicalize(String... more) {
    Stream<String> start =
        Stream.of("canonicalize", in.toString(), "-o", out.toString(), "--device", "jvm");
    return Run.of(Stream.concat(start, Stream.of(more)).toArray(String[]::new));
  }
}
