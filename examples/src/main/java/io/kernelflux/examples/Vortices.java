package io.kernelflux.examples;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldPicture;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.VtkFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import reactor.core.publisher.Flux;

/**
 * A jet around a sphere rolls up into vortices, under the Navier-Stokes equations in vorticity
 * form. Each stage of each step solves a Poisson equation for the stream function, on the device.
 */
public final class Vortices {
  private static final double JET_WIDTH = 0.12;
  private static final double DURATION = 2.4;
  private static final int FRAMES = 12;

  private Vortices() {}

  /** Carries the vorticity {@code w} along with the flow that it makes. */
  public static Flux<Snapshot> flow(Field vorticity, double duration, Device device) {
    // Steps and viscosity follow the length of an edge, for speeds of about 1.
    double edge = Math.sqrt(2 * 4 * Math.PI / vorticity.mesh().count(2));
    long stepsPerFrame = (long) Math.ceil(duration / FRAMES / edge);

    Expression w = Expression.field("w");
    Expression advection = Expression.parse("toprimal(star(wedge(d(poisson(w)), d(w))))");
    Expression rate = w.laplacian().times(edge * edge / 2).minus(advection);
    long steps = FRAMES * stepsPerFrame;
    return Dec.on(device, DecOptions.defaults().withSolverTolerance(1e-4))
        .simulate(
            Simulation.of(Map.of("w", vorticity), duration / (double) steps, steps)
                .withRate("w", rate)
                .withSnapshotEvery(stepsPerFrame));
  }

  /** Returns the vorticity of a jet along the equator, with a slight wobble. */
  public static Field jet(Mesh sphere) {
    return Field.atVertices(
        sphere,
        (x, y, z) -> {
          double across = (z - 0.02 * Math.sin(7 * Math.atan2(y, x))) / JET_WIDTH;
          return 2 * across / JET_WIDTH * Math.exp(-across * across);
        });
  }

  /** Takes, if wanted, a folder for the results, a device id, and the sphere's subdivisions. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args.length > 0 ? args[0] : "vortices"));
    Mesh sphere = Mesh.icosphere(args.length > 2 ? Integer.parseInt(args[2]) : 5);
    Flux<Snapshot> snapshots =
        Flux.usingWhen(
            Devices.open(args.length > 1 ? args[1] : "auto"),
            device -> flow(jet(sphere), DURATION, device),
            Device::close);
    VtkFiles.writeSeries(snapshots, Dual.BARYCENTRIC, folder.resolve("vortices.pvd"))
        .doOnNext(frame -> System.out.printf("Step %d, t = %.2f%n", frame.step(), frame.time()))
        .last()
        .map(last -> FieldPicture.of(last.field("w")).withTitle("Vorticity").withSize(640, 560))
        .flatMap(picture -> picture.write(folder.resolve("vortices.png")))
        .block();
  }
}
