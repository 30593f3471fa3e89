package io.kernelflux.examples;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldFiles;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import io.kernelflux.dec.Solution;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;

class HeatSinkTest {
  private static final Path MESH = Path.of("meshes/heat-sink.msh.gz");
  private static final Path SCIKIT_FEM = Path.of("src/test/resources/heat-sink");

  @Test
  void agreesWithScikitFemAndLosesNoHeat() {
    Mesh mesh = MeshFiles.read(MESH).block();
    Solution steady =
        Mono.usingWhen(Devices.open("jvm"), device -> HeatSink.solve(mesh, device), Device::close)
            .block();
    Field lumped = FieldFiles.read(SCIKIT_FEM.resolve("lumped.txt.gz"), mesh, PRIMAL0).block();
    Field exact = FieldFiles.read(SCIKIT_FEM.resolve("default.txt.gz"), mesh, PRIMAL0).block();

    assertThat(steady.field().values()).containsExactly(lumped.values(), within(1e-6));
    assertThat(steady.field().values()).containsExactly(exact.values(), within(1e-3));
    assertThat(steady.inflow("chip")).isCloseTo(HeatSink.WATTS, within(1e-9));
    assertThat(steady.inflow("air")).isCloseTo(-HeatSink.WATTS, within(1e-6));
  }

  @Test
  void drawsAPicture(@TempDir Path folder) {
    Path picture = folder.resolve("sink.png");
    HeatSink.main(new String[] {MESH.toString(), picture.toString(), "jvm"});

    assertThat(picture).isNotEmptyFile();
  }
}
