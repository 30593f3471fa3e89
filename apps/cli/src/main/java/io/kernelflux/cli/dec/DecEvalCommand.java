package io.kernelflux.cli.dec;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "eval",
    sortOptions = false,
    description = "Prints an expression's result: a number, or a value or a vector a line.")
final class DecEvalCommand extends Subcommand implements Runnable {
  @Mixin private final DecInput input = new DecInput();

  @Option(
      names = "--expr",
      paramLabel = "EXPR",
      required = true,
      description = "Such as '0.05*laplacian(u) - codiff(wedge(u,a))'.")
  private String text = "";

  @Option(
      names = "--explain",
      description = "Prints the kernels and the bytes that they move, instead of the result.")
  private boolean explain;

  @Mixin private final DecSettings settings = new DecSettings();
  @Mixin private final FieldOutput output = new FieldOutput();

  @Override
  public void run() {
    Destination report = output.checked(streams());
    Expression expression = Expression.parse(text);
    Mesh mesh = input.readMesh(streams());
    Map<String, FieldType> types = input.types(mesh);
    boolean isNumber = expression.isNumber(mesh.dimension(), types);
    List<FieldType> results =
        explain || isNumber ? List.of() : List.of(expression.type(mesh.dimension(), types));
    input.keepFieldsUnlike(output.storedType(results));
    Map<String, Field> fields = input.readFields(mesh, streams());

    try (OpenDevices devices = new OpenDevices()) {
      Dec dec = settings.open(devices, CommandDemands.ofFields(mesh, List.of(expression), 1));
      if (explain) {
        report.write(await(dec.explain(expression, mesh, types)).toString().stripTrailing() + "\n");
        return;
      }
      input.define(fields, mesh, dec, List.of(expression));
      if (fields.isEmpty()) {
        // An expression such as integral(1) reads no field, but learns the mesh from one.
        fields.put("unread", Field.constant(mesh, FieldType.PRIMAL0, 0));
      }
      if (isNumber) {
        report.write(await(dec.evaluateNumber(expression, fields)) + "\n");
        return;
      }
      Field result = await(dec.evaluate(expression, fields));
      noteWhatIsNotFinite(result);
      output.write(Map.of("result", result), settings.dual(), streams());
    }
  }

  private void noteWhatIsNotFinite(Field result) {
    long count = Arrays.stream(result.values()).filter(value -> !Double.isFinite(value)).count();
    if (count > 0) {
      streams()
          .err()
          .printf("kernelflux: %d of %d values are not finite.%n", count, result.length());
    }
  }
}
