package io.kernelflux.examples;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Equation;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldPicture;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import io.kernelflux.dec.Region;
import io.kernelflux.dec.Solution;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import reactor.core.publisher.Mono;

/**
 * The steady temperature of a heat sink, and its thermal resistance. Its Gmsh file is in metres,
 * and names the volumes "copper" and "aluminium" and the surfaces "chip" and "air".
 */
public final class HeatSink {
  public static final double WATTS = 20;
  private static final double AIR_CELSIUS = 25;

  /** What a fan carries off, in W/(m^2 K). */
  private static final double COOLING = 50;

  private HeatSink() {}

  /** Faces with no condition let no heat through. The conductivities are in W/(m K). */
  public static Mono<Solution> solve(Mesh mesh, Device device) {
    Region chip = mesh.region("chip");
    Equation conduction =
        Equation.of(mesh, "T", FieldType.PRIMAL0, "codiff((400*copper + 200*aluminium)*d(T)) = 0")
            .withFlux(chip, WATTS + "/" + chip.measure())
            .withFlux(mesh.region("air"), COOLING + "*(" + AIR_CELSIUS + " - T)");
    return Dec.on(device).solve(conduction, Map.of());
  }

  /** Returns by how many kelvin each watt lifts the hottest point above the air. */
  public static double resistance(Field temperature) {
    return (Arrays.stream(temperature.values()).max().orElseThrow() - AIR_CELSIUS) / WATTS;
  }

  /** Takes a mesh file, and then a file for the picture and a device id if wanted. */
  public static void main(String[] args) {
    if (args.length == 0) {
      System.err.println("Usage: HeatSink MESH [PICTURE [DEVICE]]");
      System.exit(2);
    }
    Path picture = Path.of(args.length > 1 ? args[1] : "heat-sink.png");
    MeshFiles.read(Path.of(args[0]))
        .flatMap(
            mesh ->
                Mono.usingWhen(
                    Devices.open(args.length > 2 ? args[2] : "auto"),
                    device -> solve(mesh, device),
                    Device::close))
        .doOnNext(HeatSink::print)
        .flatMap(
            steady -> FieldPicture.of(steady.field()).withTitle("Temperature in °C").write(picture))
        .block();
  }

  private static void print(Solution steady) {
    System.out.printf("heat in             %.4f W%n", steady.inflow("chip"));
    System.out.printf("heat out            %.4f W%n", -steady.inflow("air"));
    System.out.printf("thermal resistance  %.4f K/W%n", resistance(steady.field()));
  }
}
