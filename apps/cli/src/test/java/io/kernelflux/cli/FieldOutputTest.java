package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FieldOutputTest {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

  @TempDir Path folder;

  @Test
  void aResultMayNotReplaceTheMeshOrClaimAnotherFormat() throws IOException {
    String mesh = Files.writeString(folder.resolve("m.obj"), TRIANGLE).toString();

    assertThat(Run.of("dec", "eval", mesh, "--define", "u=x", "--expr", "u", "-o", mesh).refusal())
        .contains("would replace the input");
    assertThat(
            Run.of("dec", "eval", mesh, "--define", "u=x", "--expr", "u", "-o", mesh + ".vtk")
                .refusal())
        .contains("Use .vtu");
    assertThat(Path.of(mesh)).hasContent(TRIANGLE);
  }

  @Test
  void aSlashNamesAFolderForFramesAndASecondRunSaysWhatItReplaces() {
    String frames = folder.resolve("new") + "/";

    assertThat(simulate("-o", frames).err()).doesNotContain("replaces");
    assertThat(folder.resolve("new/simulation.pvd")).exists();
    assertThat(simulate("-o", frames).err()).contains("replaces the series");
  }

  @Test
  void optionsThatWouldDoNothingAreRefused() {
    assertThat(simulate("--no-frames", "-o", "r.pvd").refusal()).contains("--no-frames");
    assertThat(simulate("--tolerance", "1e-3").refusal()).contains("needs --integrator adaptive");
  }

  private static Run simulate(String... options) {
    String common = "dec simulate grid:2 --define u=x --rate u=u --dt 0.1 --steps 1 --no-pictures";
    return Run.of(
        Stream.concat(Stream.of(common.split(" ")), Stream.of(options)).toArray(String[]::new));
  }
}
