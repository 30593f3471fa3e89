package io.kernelflux.cli;

import static io.kernelflux.cli.DecEvalCommandTest.numbers;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.dec.FrameSeries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecSimulateCommandTest {
  private static final String SMALL_FRAMES = "--dt 0.1 --size 200x200 --frames";

  @TempDir Path folder;

  @Test
  void writesFramesAndPicturesAndPrintsTheLastValues() {
    Path frames = folder.resolve("new/frames");
    Run run = simulate("--rate u=-u --dt 0.1 --steps 10 --every 5 --size 300x200 --frames", frames);

    assertThat(run.status()).isZero();
    assertThat(run.err()).contains(frames.resolve("simulation.pvd").toString());
    assertThat(numbers(run.out()))
        .containsExactly(new double[] {0, 0.5 / Math.E, 1 / Math.E}, within(1e-6));
    assertThat(frames.toFile().list())
        .containsExactlyInAnyOrder(
            "simulation.pvd",
            "simulation_00000.vtu",
            "simulation_00001.vtu",
            "simulation_00002.vtu",
            "u_00000.png",
            "u_00001.png",
            "u_00002.png");
  }

  @Test
  void theDefaultFolderIsOneThatHoldsNoRun() throws IOException {
    Path frames = Files.createDirectory(folder.resolve("frames"));
    Files.writeString(folder.resolve("frames-2"), "a file");
    Files.writeString(Files.createDirectory(folder.resolve("frames-3")).resolve("u_00000.png"), "");

    assertThat(FrameSeries.inUnused(frames, List.of("u")).index()).hasParent(frames);
    assertThat(FrameSeries.inUnused(frames, List.of("u")).index())
        .hasParent(folder.resolve("frames-4"));
    assertThat(folder.resolve("frames-3/u_00000.png")).exists();
  }

  @Test
  void aNamedSeriesReplacesTheOldOneWholeAndNothingElse() throws IOException {
    Files.writeString(folder.resolve("mine_00001.png"), "");
    simulate("--define v=u --rate u=v --rate v=u --steps 2 " + SMALL_FRAMES, folder);

    assertThat(simulate("--rate w=u --steps 1 " + SMALL_FRAMES, folder).status()).isEqualTo(2);
    assertThat(folder.resolve("v_00002.png")).exists();

    assertThat(simulate("--rate u=u --steps 1 " + SMALL_FRAMES, folder).status()).isZero();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "mine_00001.png",
            "simulation.pvd",
            "simulation_00000.vtu",
            "simulation_00001.vtu",
            "u_00000.png",
            "u_00001.png");
  }

  @Test
  void twoSeriesInOneFolderKeepTheirOwnPictures() {
    simulate("--rate u=u --steps 2 " + SMALL_FRAMES, folder.resolve("a.pvd"));
    simulate("--rate u=u --steps 2 " + SMALL_FRAMES, folder.resolve("b.pvd"));
    simulate("--rate u=u --steps 1 " + SMALL_FRAMES, folder.resolve("a.pvd"));

    assertThat(folder.toFile().list((unused, name) -> name.endsWith(".png")))
        .containsExactlyInAnyOrder(
            "u_00000.png", "u_00001.png", "b-u_00000.png", "b-u_00001.png", "b-u_00002.png");
  }

  @Test
  void theLastValuesMayNotReplaceAFrame() {
    Path result = folder.resolve("simulation_00000.vtu");

    assertThat(
            simulate("--rate u=u --steps 1 " + SMALL_FRAMES, folder, Path.of("-o"), result)
                .refusal())
        .contains("would both go to");
  }

  @Test
  void resumesWithTheValuesAndTheFilesOfAnUnbrokenRun() {
    String options = "--rate u=-u --dt 0.1 --every 2 --size 200x200 ";
    Path whole = folder.resolve("whole");
    Path broken = folder.resolve("broken");
    String expected = simulate(options + "--steps 6 --frames", whole).out();
    assertThat(simulate(options + "--steps 4 --resume", broken).err())
        .contains("has no frames yet");

    Run resumed = simulate(options + "--steps 6 --resume --frames", broken);
    assertThat(resumed.err()).contains("resuming at step 4, t = 0.4.");
    assertThat(resumed.out()).isEqualTo(expected);
    assertThat(simulate(options + "--steps 5 --resume", broken).refusal())
        .contains("count the steps from its start");
    assertThat(broken.toFile().list()).containsExactlyInAnyOrder(whole.toFile().list());
    for (String file : requireNonNull(whole.toFile().list())) {
      assertThat(broken.resolve(file)).hasSameBinaryContentAs(whole.resolve(file));
    }
  }

  @Test
  void couplesFieldsAndHoldsMaskedValues() {
    String options = "--define v=1+0*x --rate u=v --rate v=-u --fixed u=boundary --fixed v=u";
    String text = simulate(options + " --dt 0.5 --steps 2 --integrator euler --no-frames").result();

    assertThat(text).isEqualTo("# u\n0.0\n1.5\n1.0\n# v\n1.0\n1.0\n1.0\n");
  }

  /** Heat enters at one end and the other follows t, so the slope settles at the flux. */
  @Test
  void takesImplicitStepsWithConditionsThatReadTheTime() {
    String options =
        "--define left=x==0 --define right=x==1 --rate u=laplacian(u)+1 --fixed u=left:t+x --flux u=right:2";
    String text =
        simulate(options + " --dt 10 --steps 10 --integrator implicit --no-frames").result();

    assertThat(numbers(text)).containsExactly(new double[] {100, 101, 102}, within(1e-6));
  }

  @Test
  void takesAdaptiveStepsToTheTolerance() {
    String options = "--rate u=-u --dt 1 --steps 1 --integrator adaptive --tolerance 1e-9";

    assertThat(numbers(simulate(options + " --no-frames").result())[2])
        .isCloseTo(1 / Math.E, within(1e-7));
  }

  @Test
  void aBlowUpIsAFailedRunThatKeepsTheFramesBeforeIt() {
    Path index = folder.resolve("run.pvd");
    Run run = simulate("--rate u=u*u --dt 1 --steps 100 --every 1 --size 200x200 -o", index);

    assertThat(run.status()).isOne();
    assertThat(run.err()).hasLineCount(1).containsPattern("\\bu\\b");
    assertThat(run.err()).contains("step 4");
    assertThat(index).content().contains("run_00003.vtu");
    assertThat(folder.resolve("u_00003.png")).isNotEmptyFile();
  }

  @Test
  void refusesBeforeItMakesAnyFile() {
    Path frames = folder.resolve("frames");
    Stream.of(
            "--rate u=d(u) --dt 1 --steps 1",
            "--rate w=u --dt 1 --steps 1",
            "--rate u=u( --dt 1 --steps 1",
            "--rate u=u --rate u=-u --dt 1 --steps 1",
            "--rate u=u --fixed u=m --dt 1 --steps 1",
            "--rate u=u --flux u=boundary --dt 1 --steps 1",
            "--rate u=u --dt 1 --steps 1 --integrator leapfrog",
            "--rate u=u --dt NaN --steps 1",
            "--rate u=u --dt 1 --steps -1",
            "--rate u=u --dt 1 --steps 1 --every 0",
            "--rate u=u --dt 1 --steps 1 --range 2,1")
        .forEach(
            options -> {
              Run run = simulate(options + " --frames", frames);
              assertThat(run.status()).as(options).isEqualTo(2);
              assertThat(frames).as(options).doesNotExist();
            });
  }

  /** Starts from u = 0, 0.5 and 1 on a line. */
  private static Run simulate(String options, Path... last) {
    String line = "dec simulate line:2 --define u=x " + options;
    return Run.of(
        Stream.concat(Stream.of(line.split(" ")), Stream.of(last).map(Path::toString))
            .toArray(String[]::new));
  }
}
