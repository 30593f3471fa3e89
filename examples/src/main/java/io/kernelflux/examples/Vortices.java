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
 * Jets around a sphere roll up into vortices, under the Navier-Stokes equations in vorticity form.
 * Each stage of each step solves a Poisson equation for the stream function, on the device.
 */
public final class Vortices {
  private static final int WAVE_NUMBER = 9;
  private static final double DURATION = 3;
  private static final int FRAMES = 12;

  private Vortices() {}

  /** Carries the vorticity {@code w} along with the flow that it makes. */
  public static Flux<Snapshot> flow(
      Field vorticity, double viscosity, double duration, Device device) {
    // At speeds of about 1, a step may be as long as an edge.
    long stepsPerFrame = (long) Math.ceil(duration / FRAMES / edgeOf(vorticity.mesh()));

    Expression w = Expression.field("w");
    Expression advection = Expression.parse("toprimal(star(wedge(d(poisson(w)), d(w))))");
    Expression rate = w.laplacian().times(viscosity).minus(advection);
    long steps = FRAMES * stepsPerFrame;
    return Dec.on(device, DecOptions.defaults().withSolverTolerance(1e-4))
        .simulate(
            Simulation.of(Map.of("w", vorticity), duration / (double) steps, steps)
                .withRate("w", rate)
                .withSnapshotEvery(stepsPerFrame));
  }

  /** Returns the vorticity of jets that blow east and west in turn, with a slight wobble. */
  public static Field jets(Mesh sphere) {
    return Field.atVertices(
        sphere,
        (x, y, z) -> {
          double wobble = 0.02 * Math.sin(6 * x + 3 * z) + 0.02 * Math.sin(7 * y - 2 * z);
          return WAVE_NUMBER * Math.sin(WAVE_NUMBER * (Math.asin(z) + wobble));
        });
  }

  /** Takes, if wanted, a folder for the results, a device id, and the sphere's subdivisions. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args.length > 0 ? args[0] : "vortices"));
    Mesh sphere = Mesh.icosphere(args.length > 2 ? Integer.parseInt(args[2]) : 5);
    // Just enough to smooth away what the mesh cannot resolve.
    double viscosity = 2 * Math.pow(edgeOf(sphere), 2);
    Flux<Snapshot> snapshots =
        Flux.usingWhen(
            Devices.open(args.length > 1 ? args[1] : "auto"),
            device -> flow(jets(sphere), viscosity, DURATION, device),
            Device::close);
    VtkFiles.writeSeries(snapshots, Dual.BARYCENTRIC, folder.resolve("vortices.pvd"))
        .doOnNext(frame -> System.out.printf("Step %d, t = %.2f%n", frame.step(), frame.time()))
        .last()
        .map(last -> FieldPicture.of(last.field("w")).withTitle("Vorticity").withSize(490, 410))
        .flatMap(picture -> picture.write(folder.resolve("vortices.png")))
        .block();
  }

  private static double edgeOf(Mesh mesh) {
    return Math.sqrt(2 * mesh.summary().measure() / mesh.count(2));
  }
}
