package io.kernelflux.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;

class VorticesTest {
  /**
   * The vorticity 2z turns the fluid eastwards once in a time of 2 pi. A harmonic of degree l on
   * top of it keeps its shape, and turns at 1 - 2 / (l (l + 1)) of that rate.
   */
  @Test
  void aRossbyHaurwitzWaveTurnsAtItsKnownRate() {
    Mesh sphere = Mesh.icosphere(3);
    double time = 0.6;
    double angle = time * 2 / 3;
    Field start = Field.atVertices(sphere, (x, y, z) -> 2 * z + x * z);
    Field turned =
        Field.atVertices(
            sphere, (x, y, z) -> 2 * z + (x * Math.cos(angle) + y * Math.sin(angle)) * z);

    Field end =
        Flux.usingWhen(
                Devices.open("jvm"), jvm -> Vortices.flow(start, 0, time, jvm), Device::close)
            .blockLast()
            .field("w");

    assertThat(end.values()).containsExactly(turned.values(), within(0.02));
  }

  @Test
  void writesFramesAndAPicture(@TempDir Path folder) throws IOException {
    Vortices.main(new String[] {folder.toString(), "jvm", "2"});

    assertThat(folder.toFile().list())
        .contains("vortices.pvd", "vortices_00012.vtu", "vortices.png");
  }
}
