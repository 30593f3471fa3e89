package io.kernelflux.examples;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.examples.EntanglementTransition.Point;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;

class EntanglementTransitionTest {
  @Test
  void aLargerRingIsMoreEntangledOnlyWhenMeasurementsAreRare(@TempDir Path folder)
      throws IOException {
    List<Point> points =
        requireNonNull(
            Flux.usingWhen(
                    Devices.open("jvm"),
                    device ->
                        new EntanglementTransition(device, 12)
                            .scan(List.of(12, 24), List.of(0.0, 0.5)),
                    Device::close)
                .collectList()
                .block());

    // A random state of n qubits has about 2 - n / 2.
    assertThat(points.get(0).mean()).isBetween(-5.0, -2.0);
    assertThat(points.get(2).mean()).isBetween(-11.0, -8.0);
    assertThat(points.get(3).mean()).isZero();

    Path file = folder.resolve("plot.png");
    EntanglementTransition.plot(points).write(file).block();
    assertThat(ImageIO.read(file.toFile()).getWidth()).isGreaterThan(100);
  }
}
