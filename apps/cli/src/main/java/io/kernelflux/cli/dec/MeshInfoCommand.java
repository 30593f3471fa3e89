package io.kernelflux.cli.dec;

import io.kernelflux.FileFormatException;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.MeshSummary;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Prints a mesh's counts, topology and total measure.")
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
    SeparateOutputs.keep(command, MeshSource.fileOf(mesh).stream().toList());
    try {
      destination.write(report(MeshSource.read(mesh, streams()).summary()));
    } catch (FileFormatException refusal) {
      if (refusal.getCause() instanceof InvalidMeshException invalid) {
        invalid.summary().map(this::report).ifPresent(destination::write);
      }
      throw refusal;
    }
  }

  private String report(MeshSummary summary) {
    return json ? Json.of(data(summary)) : text(summary);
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
