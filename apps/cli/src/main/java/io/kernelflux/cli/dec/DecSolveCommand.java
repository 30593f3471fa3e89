package io.kernelflux.cli.dec;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Equation;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Solution;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "solve",
    sortOptions = false,
    description = "Solves an equation that is linear in its unknown, and prints the unknown.")
final class DecSolveCommand extends Subcommand implements Runnable {
  private static final String FIXED = "--fixed";
  private static final String FLUX = "--flux";

  @Mixin private final DecInput input = new DecInput();

  @Mixin private final Unknown unknown = new Unknown();

  @Option(
      names = "--equation",
      paramLabel = "LEFT=RIGHT",
      required = true,
      description = "Such as 'laplacian(u) = f', or 'codiff(k*d(u)) = 0' with k by cell.")
  private String text = "";

  @Option(
      names = FIXED,
      paramLabel = "NAME=MASK[:VALUES]",
      description =
          "Holds the unknown at 0, or at an expression's values; may be repeated. MASK is"
              + " 'boundary', a region or a field.")
  private List<Condition> fixed = new ArrayList<>();

  @Option(
      names = FLUX,
      paramLabel = "NAME=MASK:EXPR",
      description = "What enters through each unit of area, such as 'h*(20 - u)'; may be repeated.")
  private List<Condition> fluxes = new ArrayList<>();

  @Option(
      names = "--inflows",
      description =
          "Prints all that enters through each condition's region. The values then need -o.")
  private boolean inflows;

  @Option(names = "--stats", description = "Notes the method, its iterations and the residual.")
  private boolean stats;

  @Option(
      names = "--explain",
      description = "Prints the method and the bytes that an iteration moves, and stops.")
  private boolean explain;

  @Mixin private final DecSettings settings = new DecSettings();
  @Mixin private final FieldOutput output = new FieldOutput();

  @Override
  public void run() {
    Destination report = output.checked(streams());
    fixed.forEach(condition -> unknown.requireOwn(FIXED, condition));
    fluxes.forEach(condition -> unknown.requireOwn(FLUX, condition));
    Mesh mesh = input.readMesh(streams());
    Equation bare = Equation.of(mesh, unknown.name(), unknown.type(), text);
    Map<String, FieldType> unused = input.types(mesh);
    input.keepFieldsUnlike(output.storedType(explain ? List.of() : List.of(unknown.type())));
    Map<String, Field> fields = input.readFields(mesh, streams());
    try (OpenDevices devices = new OpenDevices()) {
      Dec dec = settings.open(devices, CommandDemands.ofSolves(mesh, 1));
      List<Expression> uses = new ArrayList<>(bare.expressions());
      Stream.of(fixed, fluxes)
          .flatMap(List::stream)
          .forEach(each -> each.value().ifPresent(uses::add));
      input.define(fields, mesh, dec, uses);
      Equation equation = withConditions(bare, fields);
      DecInput.addCoordinates(fields, mesh, uses);
      if (explain) {
        report.write(await(dec.explain(equation, fields)).toString().stripTrailing() + "\n");
      } else {
        write(solve(dec, equation, fields), report);
      }
    }
  }

  private Equation withConditions(Equation bare, Map<String, Field> fields) {
    Mesh mesh = bare.mesh();
    Equation equation = bare;
    for (Condition condition : fixed) {
      Field mask = condition.mask(unknown.type(), mesh, fields, streams());
      String values = condition.value().map(Expression::toString).orElse("0");
      equation = equation.withFixed(condition.place(), mask, values);
    }
    for (Condition condition : fluxes) {
      equation =
          equation.withFlux(condition.facets(mesh, fields, streams()), condition.flux().toString());
    }
    return equation;
  }

  private Solution solve(Dec dec, Equation equation, Map<String, Field> fields) {
    try (Bar bar = new Bar("Solving", streams())) {
      return await(
          dec.solve(
              equation,
              fields,
              now -> bar.update(now.fraction(), now.iterations() + " iterations")));
    }
  }

  private void write(Solution solution, Destination report) {
    if (stats) {
      streams()
          .note(
              String.format(
                  Locale.ROOT,
                  "Solved by %s in %d iterations, to a residual of %.1e.",
                  solution.method(),
                  solution.iterations(),
                  solution.residual()));
    }
    if (inflows && solution.inflows().isEmpty()) {
      throw new IllegalArgumentException(
          "--inflows needs a primal0 unknown that diffuses, and a --fixed or a --flux.");
    }
    if (!inflows || !report.isStandardOutput()) {
      output.write(Map.of(unknown.name(), solution.field()), settings.dual(), streams());
    }
    if (inflows) {
      StringBuilder lines = new StringBuilder();
      solution.inflows().forEach((name, total) -> lines.append(name + "\t" + total + "\n"));
      Destination.checked(Streams.DASH, streams()).write(lines.toString());
    }
  }
}
