package io.kernelflux.cli.bench;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.workloads.DecWorkloads;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.dec.Mesh;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "dec",
    description =
        "Times exterior calculus on a grid, with the diagonal star and fields on the device.")
final class DecBench extends Benchmark {
  @Option(
      names = "--triangles",
      paramLabel = "N",
      description = "The size of the nearest square grid; may be repeated. Default: 1000000.")
  private List<Long> sizes = List.of(1_000_000L);

  @Override
  public void run() {
    List<Integer> sides = sizes.stream().map(DecBench::sideFor).toList();
    bench.onEachDevice((device, figures) -> sides.forEach(side -> measure(device, side, figures)));
  }

  private static int sideFor(long triangles) {
    if (triangles < 1) {
      throw new IllegalArgumentException(
          "--triangles must be 1 or more, but is " + triangles + ".");
    }
    return DecWorkloads.sideFor(triangles);
  }

  private void measure(Device device, int side, Consumer<Fields> figures) {
    DecWorkloads grid = Blocking.awaitCall(() -> new DecWorkloads(Mesh.grid(side, side)));
    for (String name : DecWorkloads.NAMES) {
      try (Workload workload = Blocking.awaitCall(() -> grid.named(device, name))) {
        figures.accept(time(device, name, workload));
      }
    }
    figures.accept(time(device, "setup", DecWorkloads.setUp(device, side)));
  }

  private Fields time(Device device, String name, Workload workload) {
    String id = device.info().id();
    BigDecimal millis = rounded(bestMillis(id + " " + name, bench.timePerFigure(), workload), 3);
    Map<String, Long> facts = workload.facts();
    Fields figure =
        new Fields()
            .add("device", id)
            .add("name", name)
            .add("triangles", requireNonNull(facts.get(Workload.SIZE)))
            .add("millis", millis);
    Long launches = facts.get(Workload.LAUNCHES);
    Long bytes = facts.get(Workload.BYTES);
    if (launches != null) {
      figure.add("launches", launches);
    }
    if (bytes != null) {
      figure.add(
          "gigabytesPerSecond", BigDecimal.valueOf(bytes, 6).divide(millis, 2, RoundingMode.DOWN));
    }
    return figure;
  }
}
