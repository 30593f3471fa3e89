package io.kernelflux.examples;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldPicture;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.VtkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Heat spreads from a hot spot over any mesh, and none of it is lost. */
public final class Heat {
  private static final int FRAMES = 20;

  private Heat() {}

  /** Adaptive steps stay stable whatever the size and shape of the mesh's cells. */
  public static Flux<Snapshot> spread(Mesh mesh, Device device) {
    DoubleSummaryStatistics xs = extent(mesh, 0);
    DoubleSummaryStatistics ys = extent(mesh, 1);
    DoubleSummaryStatistics zs = extent(mesh, 2);
    double size = Math.max(span(xs), Math.max(span(ys), span(zs)));
    double middle = (xs.getMin() + xs.getMax()) / 2;
    Field temperature =
        Field.atVertices(
            mesh,
            (x, y, z) -> {
              double distance =
                  Math.hypot(x - middle, Math.hypot(y - ys.getMin(), z - zs.getMin()));
              return 20 + 80 * Math.exp(-Math.pow(4 * distance / size, 2));
            });

    double duration = size * size / 20;
    return Dec.on(device)
        .simulate(
            Simulation.of(Map.of("u", temperature), duration / FRAMES, FRAMES)
                .withRate("u", Expression.field("u").laplacian())
                .withIntegrator(Integrator.ADAPTIVE)
                .withSnapshotEvery(1));
  }

  /** Returns the integral of the temperature over the mesh. */
  public static double total(Field temperature) {
    double[] areas = temperature.mesh().dualVolumes(0, Dual.BARYCENTRIC);
    return IntStream.range(0, areas.length).mapToDouble(v -> areas[v] * temperature.get(v)).sum();
  }

  /** Takes a mesh file, and then a folder for the results and a device id if wanted. */
  public static void main(String[] args) throws IOException {
    if (args.length == 0) {
      System.err.println("Usage: Heat MESH [FOLDER [DEVICE]]");
      System.exit(2);
    }
    Path folder = Files.createDirectories(Path.of(args.length > 1 ? args[1] : "heat"));
    Flux<Snapshot> snapshots =
        MeshFiles.read(Path.of(args[0]))
            .flatMapMany(
                mesh ->
                    Flux.usingWhen(
                        Devices.open(args.length > 2 ? args[2] : "auto"),
                        device -> spread(mesh, device),
                        Device::close));
    VtkFiles.writeSeries(snapshots, Dual.BARYCENTRIC, folder.resolve("heat.pvd"))
        .doOnNext(Heat::print)
        .last()
        .flatMap(last -> draw(last, folder.resolve("heat.png")))
        .block();
  }

  private static Mono<Void> draw(Snapshot snapshot, Path file) {
    return FieldPicture.of(snapshot.field("u")).withTitle("Temperature").write(file);
  }

  private static void print(Snapshot snapshot) {
    Field u = snapshot.field("u");
    System.out.printf(
        "t = %-10.4g hottest %7.3f   total %.10g%n",
        snapshot.time(), Arrays.stream(u.values()).max().orElseThrow(), total(u));
  }

  private static DoubleSummaryStatistics extent(Mesh mesh, int axis) {
    double[] points = mesh.points();
    return IntStream.range(0, mesh.count(0))
        .mapToDouble(vertex -> points[3 * vertex + axis])
        .summaryStatistics();
  }

  private static double span(DoubleSummaryStatistics extent) {
    return extent.getMax() - extent.getMin();
  }
}
