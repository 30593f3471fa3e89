package io.kernelflux.dec;

import static io.kernelflux.dec.Dual.BARYCENTRIC;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class ResumeTest {
  private static final Mesh MESH = Mesh.line(3, 1);

  @TempDir Path folder;

  private final List<String> notes = new ArrayList<>();

  @ParameterizedTest
  @EnumSource(names = {"RK4", "LEAPFROG"})
  void aKilledRunGoesOnFromItsLastWholeFrameToTheSameFiles(Integrator integrator)
      throws IOException {
    Simulation wave = wave(MESH).withIntegrator(integrator);
    Path whole = write(wave, "whole.pvd");
    Path killed = write(wave, "killed.pvd");
    Files.delete(killed);
    Files.delete(frame("killed", 4));
    Files.write(frame("killed", 3), Arrays.copyOf(Files.readAllBytes(frame("killed", 3)), 700));

    Flux<Snapshot> rest =
        VtkFiles.lastFrame(killed, MESH, notes::add)
            .flatMapMany(
                last ->
                    VtkFiles.continueSeries(
                        Dec.on(Samples.JVM).simulate(wave.resumedFrom(last.snapshot())),
                        BARYCENTRIC,
                        last));

    StepVerifier.create(rest.map(Snapshot::step)).expectNext(6L, 9L, 10L).verifyComplete();
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("killed_00003.vtu", "the frame before it");
    assertThat(killed).hasContent(Files.readString(whole).replace("whole", "killed"));
    for (int number = 0; number <= 4; number++) {
      assertThat(frame("killed", number)).hasSameBinaryContentAs(frame("whole", number));
    }
  }

  @Test
  void refusesAnotherRunsFrames() throws IOException {
    Path index = write(wave(MESH), "run.pvd");
    Snapshot last = requireNonNull(VtkFiles.lastFrame(index, MESH, notes::add).block()).snapshot();

    assertThatThrownBy(VtkFiles.lastFrame(index, Mesh.line(3, 2), notes::add)::block)
        .hasMessageContaining("is of another mesh");
    assertThatThrownBy(
            () -> Simulation.of(last.fields(), 0.01, 10).withRate("u", "v").resumedFrom(last))
        .hasMessageEndingWith("but those with rates are {u=primal0}.");
    StepVerifier.create(VtkFiles.lastFrame(folder.resolve("none/run.pvd"), MESH, notes::add))
        .verifyComplete();

    Files.writeString(frame("damaged", 0), "<VTKFile");
    StepVerifier.create(VtkFiles.lastFrame(folder.resolve("damaged.pvd"), MESH, notes::add))
        .verifyError(FileFormatException.class);
  }

  private static Simulation wave(Mesh mesh) {
    Field u = Field.atVertices(mesh, (x, y, z) -> x * x);
    return Simulation.of(Map.of("u", u, "v", u), 0.01, 10)
        .withRate("u", "v")
        .withRate("v", "laplacian(u) + sin(t)")
        .withSnapshotEvery(3);
  }

  private Path write(Simulation simulation, String name) {
    Path index = folder.resolve(name);
    VtkFiles.writeSeries(Dec.on(Samples.JVM).simulate(simulation), BARYCENTRIC, index).blockLast();
    return index;
  }

  private Path frame(String series, int number) {
    return folder.resolve(series + "_0000" + number + ".vtu");
  }
}
