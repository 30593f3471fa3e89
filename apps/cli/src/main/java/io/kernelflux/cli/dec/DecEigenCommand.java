package io.kernelflux.cli.dec;

import static io.kernelflux.cli.common.Blocking.await;
import static java.util.stream.Collectors.joining;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Eigenproblem;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Mode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "eigen",
    sortOptions = false,
    description = {
      "Prints the eigenvalues nearest 0 of a symmetric expression, by rising magnitude. Those of"
          + " curl curl's null space are left out.",
      "With -o, a .vtu gets all the modes, a .png one of them, and any other file the eigenvalues."
    })
final class DecEigenCommand extends Subcommand implements Runnable {
  private static final String FIXED = "--fixed";
  private static final int SOLVES_PER_MODE = 15;

  @Mixin private final DecInput input = new DecInput();

  @Mixin private final Unknown unknown = new Unknown();

  @Option(
      names = "--expr",
      paramLabel = "EXPR",
      required = true,
      description = "Such as 'laplacian(u)', or 'codiff(d(u))' for a cavity.")
  private String text = "";

  @Option(
      names = "--count",
      paramLabel = "N",
      required = true,
      description = "How many eigenvalues.")
  private int count;

  @Option(
      names = FIXED,
      paramLabel = "NAME=MASK",
      description =
          "Holds the unknown at 0; may be repeated. MASK is 'boundary', a region or a field.")
  private List<Condition> fixed = new ArrayList<>();

  @Option(
      names = "--mode",
      paramLabel = "I",
      description =
          "Writes only this mode to -o, counted from 0, also as text. A picture's default: the last.")
  private @Nullable Integer chosen;

  @Mixin private final DecSettings settings = new DecSettings();
  @Mixin private final FieldOutput output = new FieldOutput();

  @Override
  public void run() {
    Destination report = output.checked(streams());
    fixed.forEach(this::requireZero);
    if (chosen != null && (chosen < 0 || chosen >= count || report.isStandardOutput())) {
      throw new IllegalArgumentException("--mode needs -o, and a number from 0 to below --count.");
    }
    Mesh mesh = input.readMesh(streams());
    Eigenproblem problem = Eigenproblem.of(mesh, unknown.name(), unknown.type(), text, count);
    Map<String, FieldType> unused = input.types(mesh);
    input.keepFieldsUnlike(Optional.empty());
    Map<String, Field> fields = input.readFields(mesh, streams());
    try (OpenDevices devices = new OpenDevices()) {
      Dec dec = settings.open(devices, CommandDemands.ofSolves(mesh, SOLVES_PER_MODE * count));
      List<Expression> uses = List.of(problem.expression());
      input.define(fields, mesh, dec, uses);
      for (Condition condition : fixed) {
        problem = problem.withFixed(condition.mask(unknown.type(), mesh, fields, streams()));
      }
      DecInput.addCoordinates(fields, mesh, uses);
      write(search(dec, problem, fields), report);
    }
  }

  private void requireZero(Condition condition) {
    unknown.requireOwn(FIXED, condition);
    if (condition
        .value()
        .filter(value -> !value.toString().strip().matches("0(\\.0*)?"))
        .isPresent()) {
      throw new IllegalArgumentException(
          "A mode is 0 where it is fixed, so " + FIXED + " takes no other values.");
    }
  }

  private List<Mode> search(Dec dec, Eigenproblem problem, Map<String, Field> fields) {
    try (Bar bar = new Bar("Searching", streams())) {
      return await(
          dec.eigen(
              problem,
              fields,
              now -> bar.update(now.fraction(), now.converged() + " of " + count + " modes")));
    }
  }

  private void write(List<Mode> modes, Destination report) {
    String eigenvalues = modes.stream().map(mode -> mode.eigenvalue() + "\n").collect(joining());
    if (chosen == null && output.isText()) {
      report.write(eigenvalues);
      return;
    }
    // Names of one length sort as the modes do.
    String name = "%s_%0" + Integer.toString(count - 1).length() + "d";
    Map<String, Field> named = new LinkedHashMap<>();
    for (int i = count - 1; i >= 0; i--) {
      if (chosen == null || chosen == i) {
        named.put(String.format(Locale.ROOT, name, unknown.name(), i), modes.get(i).field());
      }
    }
    output.write(named, settings.dual(), streams());
    Destination.checked(Streams.DASH, streams()).write(eigenvalues);
  }
}
