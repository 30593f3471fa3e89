package io.kernelflux.cli;

import static io.kernelflux.cli.DecEvalCommandTest.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecSimulateCommandTest {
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
  void couplesFieldsAndHoldsMaskedValues() {
    String options = "--define v=1+0*x --rate u=v --rate v=-u --fixed u=boundary --fixed v=u";
    String text = simulate(options + " --dt 0.5 --steps 2 --integrator euler --no-frames").result();

    assertThat(text).isEqualTo("# u\n0.0\n1.5\n1.0\n# v\n1.0\n1.0\n1.0\n");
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
