package io.kernelflux.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The snippets are run by bash")
class ManualTest {
  @TempDir Path folder;

  @Test
  void everyJavaSnippetCompilesAndRuns() throws Exception {
    List<Snippet> snippets =
        Manual.snippets().stream().filter(snippet -> snippet.runsAs("java")).toList();
    Path script =
        Files.createDirectories(Path.of("target")).resolve("Snippets.java").toAbsolutePath();
    Files.writeString(script, JavaSnippets.scriptOf(snippets));

    String output = new Sandbox(folder).run("./kernelflux run '" + script + "'");

    assertThat(output).containsSubsequence(snippets.stream().map(Snippet::place).toList());
  }

  @ParameterizedTest
  @MethodSource
  void aShellSnippetSucceeds(Snippet snippet) throws Exception {
    assertThat(new Sandbox(folder).run(snippet.codeWithSetUp())).doesNotContain("internal error");
  }

  @ParameterizedTest
  @MethodSource
  void anExcerptIsStillInItsFile(Snippet snippet) {
    String file = Manual.read(Manual.ROOT.resolve(snippet.directive("from").orElseThrow()));

    assertThat(file.replaceAll("\\s", ""))
        .containsSubsequence(
            snippet
                .code()
                .lines()
                .map(line -> line.replaceAll("\\s", ""))
                .filter(line -> !line.isEmpty())
                .toList());
  }

  @ParameterizedTest
  @MethodSource("io.kernelflux.manual.Manual#pages")
  void everyLinkWithinTheProjectLeadsSomewhere(Path page) {
    Stream<Path> targets =
        Manual.linksIn(page).stream()
            .filter(link -> !link.contains(":"))
            .map(link -> page.resolveSibling(link.replaceFirst("#.*", "")));

    assertThat(targets).allMatch(Files::exists);
  }

  static Stream<Snippet> aShellSnippetSucceeds() {
    return Manual.snippets().stream().filter(snippet -> snippet.runsAs("sh"));
  }

  static Stream<Snippet> anExcerptIsStillInItsFile() {
    return Manual.snippets().stream().filter(snippet -> snippet.directive("from").isPresent());
  }
}
