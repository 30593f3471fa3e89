package io.kernelflux.cli.dec;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.OperatorMatrix;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "matrix",
    sortOptions = false,
    description = "Prints the matrix of a linear expression, in Matrix Market's format.")
final class DecMatrixCommand extends Subcommand implements Runnable {
  @Mixin private final DecInput input = new DecInput();

  @Mixin private final Unknown unknown = new Unknown();

  @Option(
      names = "--expr",
      paramLabel = "EXPR",
      required = true,
      description = "Linear in the unknown, such as 'd(star(d(u)))'.")
  private String text = "";

  @Mixin private final DecSettings settings = new DecSettings();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public void run() {
    Destination destination = output.destination(streams());
    List<Expression> uses = List.of(Expression.parse(text));
    Mesh mesh = input.readMesh(streams());
    Map<String, FieldType> unused = input.types(mesh);
    input.keepFieldsUnlike(Optional.empty());
    Map<String, Field> fields = input.readFields(mesh, streams());
    try (OpenDevices devices = new OpenDevices()) {
      Dec dec = settings.open(devices, CommandDemands.ofFields(mesh, uses, 1));
      input.define(fields, mesh, dec, uses);
      DecInput.addCoordinates(fields, mesh, uses);
      OperatorMatrix matrix =
          await(dec.matrix(uses.get(0), mesh, unknown.name(), unknown.type(), fields));
      destination.write(matrix::write, matrix::write);
    }
  }
}
