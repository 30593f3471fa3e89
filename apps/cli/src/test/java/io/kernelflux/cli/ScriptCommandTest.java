package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptCommandTest {
  @TempDir Path folder;

  @Test
  void aScriptSeesTheLibraryAndGetsItsArgumentsAsTheyAre() throws IOException {
    Run run =
        run(
            "\uFEFF#!/usr/bin/env -S kernelflux run\r\npackage a.b;\r\npublic class Other {"
                + " public static void main(String[] args) { record Local() {} new Local();"
                + " System.out.println(io.kernelflux.stabilizer.Tableau.parse(args[0]) + args[1]); } }",
            "-XZ",
            "--help");

    assertThat(run.result()).isEqualToIgnoringNewLines("-XZ--help");
  }

  @Test
  void aCompileErrorIsBadInputWithItsPlace() throws IOException {
    assertThat(run("class S {\n  int x = y;\n}").refusal())
        .contains("my script.java:2:11: cannot find symbol");
    assertThat(run("class S {").refusal()).contains("my script.java:1:");
    assertThat(run("class S {}").refusal()).contains("has no main");
    assertThat(run("").refusal()).contains("there is no class");
    assertThat(Run.of("run", "Absent.java").refusal()).contains("Absent.java: no such file");
  }

  @Test
  void aScriptsOwnFailureHasItsStackTrace() throws IOException {
    Run run =
        run(
            "class S {\n  public static void main(String[] args) {\n    int[] none = {}; none[0]++;\n  }\n}");

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("ArrayIndexOutOfBoundsException", "S.main(my script.java:3)");
  }

  @Test
  void badInputToAScriptIsOneMessage() throws IOException {
    String script =
        "class S { static void main(String[] a) { io.kernelflux.stabilizer.Tableau.parse(a[0]); } }";

    assertThat(run(script, "XQ").refusal()).contains("1:2: unknown letter");
  }

  private Run run(String source, String... args) throws IOException {
    Path script = Files.writeString(folder.resolve("my script.java"), source);
    return Run.of(
        Stream.concat(Stream.of("run", script.toString()), Stream.of(args)).toArray(String[]::new));
  }
}
