package io.kernelflux.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.MeshFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;

class HeatTest {
  private static final Path HEAT_SINK = Path.of("meshes/heat-sink.msh.gz");

  @Test
  void theHotSpotCoolsAndTheTotalStays() {
    List<Field> frames =
        Flux.usingWhen(
                Devices.open("jvm"),
                device -> MeshFiles.read(HEAT_SINK).flatMapMany(mesh -> Heat.spread(mesh, device)),
                Device::close)
            .map(snapshot -> snapshot.field("u"))
            .collectList()
            .block();

    assertThat(frames).hasSize(21);
    assertThat(frames.stream().map(HeatTest::hottest).toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(hottest(frames.get(20))).isBetween(20.0, 60.0);
    assertThat(Heat.total(frames.get(20)))
        .isCloseTo(Heat.total(frames.get(0)), withinPercentage(1e-9));
  }

  @Test
  void writesFramesAndAPicture(@TempDir Path folder) throws IOException {
    Heat.main(new String[] {HEAT_SINK.toString(), folder.toString(), "jvm"});

    assertThat(folder.toFile().list()).contains("heat.pvd", "heat_00020.vtu", "heat.png");
  }

  private static double hottest(Field u) {
    return Arrays.stream(u.values()).max().orElseThrow();
  }
}
