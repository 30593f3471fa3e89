import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.Snapshot;
import java.util.Arrays;
import java.util.Map;
import reactor.core.publisher.Flux;

/** Lets the field u = z diffuse over the unit sphere, where it decays as exp(-2t). */
class Diffuse {
  public static void main(String[] args) {
    Field height = Field.atVertices(Mesh.icosphere(3), (x, y, z) -> z);
    Simulation heat =
        Simulation.of(Map.of("u", height), 0.001, 500)
            .withRate("u", "laplacian(u)")
            .withSnapshotEvery(100);

    Flux.usingWhen(Devices.open("auto"), device -> Dec.on(device).simulate(heat), Device::close)
        .doOnNext(Diffuse::print)
        .blockLast();
  }

  static void print(Snapshot snapshot) {
    double peak = Arrays.stream(snapshot.field("u").values()).max().orElseThrow();
    double exact = Math.exp(-2 * snapshot.time());
    System.out.printf("t = %.1f: peak %.4f, exactly %.4f%n", snapshot.time(), peak, exact);
  }
}
