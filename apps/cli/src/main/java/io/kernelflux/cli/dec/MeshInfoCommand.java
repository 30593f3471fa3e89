package io.kernelflux.cli.dec;

import static java.util.stream.Collectors.joining;

import io.kernelflux.FileFormatException;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.common.Table;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshSummary;
import io.kernelflux.dec.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "info",
    description = "Prints a mesh's counts, topology, measure, regions and fields.")
final class MeshInfoCommand extends Subcommand implements Runnable {
  private static final List<String> SIMPLICES =
      List.of("vertices", "edges", "triangles", "tetrahedra");
  private static final List<String> MEASURES = List.of("length", "area", "volume");

  @Parameters(paramLabel = "FILE", description = MeshSource.HELP)
  private String mesh = "-";

  @Option(names = "--json", description = "Prints a JSON object.")
  private boolean json;

  @Mixin private final OutputOption output = new OutputOption();

  /** A mesh that cannot be oriented is refused, but it still has counts, and they come first. */
  @Override
  public void run() {
    Destination destination = output.destination(streams());
    SeparateOutputs.keep(command, MeshSource.filesOf(mesh));
    try {
      Mesh read = MeshSource.read(mesh, streams());
      destination.write(report(read.summary(), read.regions(), read.fields()));
    } catch (FileFormatException refusal) {
      if (refusal.getCause() instanceof InvalidMeshException invalid) {
        invalid
            .summary()
            .map(counts -> report(counts, List.of(), Map.of()))
            .ifPresent(destination::write);
      }
      throw refusal;
    }
  }

  private String report(MeshSummary summary, List<Region> regions, Map<String, Field> fields) {
    Map<String, List<Fields>> lists = new LinkedHashMap<>();
    lists.put("regions", regions.stream().map(this::row).toList());
    lists.put("fields", fields.entrySet().stream().map(this::row).toList());
    lists.values().removeIf(List::isEmpty);
    if (json) {
      Fields data = data(summary);
      lists.forEach(data::add);
      return Json.of(data);
    }
    return text(summary)
        + lists.values().stream().map(rows -> "\n" + Table.of(rows)).collect(joining());
  }

  private Fields row(Region region) {
    Fields row =
        new Fields()
            .add(json ? "name" : "region", region.name())
            .add("identifier", region.identifier());
    region.number().ifPresent(number -> row.add("number", number));
    return row.add("dimension", region.dimension())
        .add("simplices", region.size())
        .add("measure", region.measure());
  }

  private Fields row(Map.Entry<String, Field> field) {
    return new Fields()
        .add(json ? "name" : "field", field.getKey())
        .add("type", field.getValue().type().toString());
  }

  @SuppressWarnings("NullAway") // This is the one report with a JSON null.
  private static Fields data(MeshSummary summary) {
    return new Fields()
        .add("counts", summary.counts())
        .add("euler", summary.euler())
        .add("boundary_facets", summary.boundaryFacets())
        .add("components", summary.components())
        .add("orientable", summary.orientable())
        .add("flipped", summary.orientable() ? summary.flipped().getAsInt() : null)
        .add("measure", summary.measure());
  }

  private static String text(MeshSummary summary) {
    int dimension = summary.counts().size() - 1;
    Fields lines = new Fields().add("dimension", dimension);
    for (int k = 0; k <= dimension; k++) {
      lines.add(SIMPLICES.get(k), summary.counts().get(k));
    }
    lines
        .add("Euler number", summary.euler())
        .add("boundary facets", summary.boundaryFacets())
        .add("components", summary.components())
        .add("orientable", summary.orientable() ? "yes" : "no");
    summary.flipped().ifPresent(flipped -> lines.add("flipped cells", flipped));
    lines.add(MEASURES.get(dimension - 1), summary.measure());

    StringBuilder text = new StringBuilder();
    lines.asMap().forEach((name, value) -> text.append("%-17s%s\n".formatted(name, value)));
    return text.toString();
  }
}
