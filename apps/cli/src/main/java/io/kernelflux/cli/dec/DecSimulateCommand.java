package io.kernelflux.cli.dec;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.Demand;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "simulate",
    sortOptions = false,
    description = "Integrates fields in time, writes frames, and prints the last values.")
final class DecSimulateCommand extends Subcommand implements Runnable {
  private static final String RATE = "--rate";
  private static final int DEFAULT_FRAMES = 10;
  private static final int EVALUATIONS_PER_STEP = 4;
  private static final int SOLVES_PER_STEP = 2;

  @Mixin private final DecInput input = new DecInput();

  @Option(
      names = RATE,
      paramLabel = "NAME=EXPR",
      required = true,
      description =
          "A field's derivative in the time t; may be repeated. Other fields stay as they are.")
  private List<Binding> rates = new ArrayList<>();

  @Option(
      names = "--fixed",
      paramLabel = "NAME=MASK[:VALUES]",
      description =
          "Holds a field at its first values, or at an expression's, which may read t; may be repeated. MASK is"
              + " 'boundary', a region or a field.")
  private List<Condition> fixed = new ArrayList<>();

  @Option(
      names = "--flux",
      paramLabel = "NAME=MASK:EXPR",
      description = "What enters through each unit of area, such as 'h*(20 - u)'; may be repeated.")
  private List<Condition> fluxes = new ArrayList<>();

  @Option(names = "--dt", paramLabel = "DT", required = true, description = "The time step.")
  private double dt;

  @Option(names = "--steps", paramLabel = "N", required = true, description = "How many to take.")
  private long steps;

  @Option(
      names = "--integrator",
      paramLabel = "KIND",
      description =
          "euler, rk4, implicit for diffusion, leapfrog for waves, or adaptive, which covers DT * N in its own steps. Default: rk4.")
  private Integrator integrator = Integrator.RK4;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The error allowed in an adaptive step, relative and absolute.")
  private @Nullable Double tolerance;

  @Option(
      names = "--every",
      paramLabel = "N",
      description = "The steps from one frame to the next. Default: a tenth of them all.")
  private @Nullable Long every;

  @Option(
      names = "--explain",
      description = "Prints the kernels of a step and the bytes that they move, and stops.")
  private boolean explain;

  @Mixin private final FrameOptions frames = new FrameOptions();
  @Mixin private final DecSettings settings = new DecSettings();
  @Mixin private final FieldOutput output = new FieldOutput();

  @Override
  public void run() {
    boolean onlyFrames = output.namesASeries();
    if (onlyFrames && !frames.areWanted()) {
      throw new IllegalArgumentException("-o names a place for frames, but --no-frames is given.");
    }
    if (tolerance != null && integrator != Integrator.ADAPTIVE) {
      throw new IllegalArgumentException("--tolerance needs --integrator adaptive.");
    }
    if (onlyFrames) {
      frames.moveTo(output.takeFile());
    }
    Destination report = output.checked(streams());
    checkRates();
    Mesh mesh = input.readMesh(streams());
    Map<String, FieldType> types = input.types(mesh);
    List<FieldType> evolving = rates.stream().map(rate -> named(RATE, rate.name(), types)).toList();
    input.keepFieldsUnlike(output.storedType(explain ? List.of() : evolving));
    Map<String, Field> fields = input.readFields(mesh, streams());

    try (OpenDevices devices = new OpenDevices()) {
      List<Expression> formulas =
          rates.stream().map(rate -> Expression.parse(rate.value())).toList();
      Demand demand =
          integrator == Integrator.IMPLICIT
              ? CommandDemands.ofSolves(mesh, (double) steps * SOLVES_PER_STEP)
              : CommandDemands.ofFields(mesh, formulas, (double) steps * EVALUATIONS_PER_STEP);
      Dec dec = settings.open(devices, demand);
      List<Expression> uses = new ArrayList<>(formulas);
      rates.forEach(rate -> uses.add(Expression.field(rate.name())));
      Stream.concat(fixed.stream(), fluxes.stream())
          .forEach(each -> each.value().ifPresent(uses::add));
      input.define(fields, mesh, dec, uses);
      DecInput.addCoordinates(fields, mesh, uses);
      Simulation simulation = simulationOf(fields);
      if (explain) {
        report.write(await(dec.explain(simulation)).toString().stripTrailing() + "\n");
        return;
      }
      simulation = frames.restOf(simulation, streams());
      frames.requireApartFrom(output.file(), rates.stream().map(Binding::name).toList());
      Snapshot last = run(dec, simulation);
      if (frames.areWanted()) {
        streams().err().println("kernelflux: The frames are listed in " + frames.index() + ".");
      }
      if (!onlyFrames) {
        output.write(last.fields(), settings.dual(), streams());
      }
    }
  }

  private void checkRates() {
    Set<String> evolving = new HashSet<>();
    for (Binding rate : rates) {
      rate.withExpression(RATE, Expression::fields);
      if (!evolving.add(rate.name())) {
        throw new IllegalArgumentException("The field " + rate.name() + " has two rates.");
      }
    }
  }

  private Simulation simulationOf(Map<String, Field> fields) {
    Simulation simulation =
        Simulation.of(fields, dt, steps)
            .withIntegrator(integrator)
            .withSnapshotEvery(every != null ? every : Math.max(steps - 1, 0) / DEFAULT_FRAMES + 1);
    if (tolerance != null) {
      simulation = simulation.withTolerance(tolerance, tolerance);
    }
    for (Binding rate : rates) {
      simulation = simulation.withRate(rate.name(), rate.value());
    }
    Mesh mesh = simulation.mesh();
    for (Condition condition : fixed) {
      String name = condition.name();
      Field mask = condition.mask(named("--fixed", name, fields).type(), mesh, fields, streams());
      simulation =
          condition.value().isPresent()
              ? simulation.withFixed(name, mask, condition.value().get())
              : simulation.withFixed(name, mask);
    }
    for (Condition condition : fluxes) {
      simulation =
          simulation.withFlux(
              condition.name(), condition.facets(mesh, fields, streams()), condition.flux());
    }
    return simulation;
  }

  private static <T> T named(String option, String name, Map<String, T> fields) {
    T field = fields.get(name);
    if (field == null) {
      throw new IllegalArgumentException(
          "%s names %s, but the fields are %s.".formatted(option, name, fields.keySet()));
    }
    return field;
  }

  private Snapshot run(Dec dec, Simulation simulation) {
    try (Bar bar = new Bar("Simulating", streams())) {
      return await(
          frames
              .writing(
                  dec.simulate(simulation, streams()::note), settings.dual(), output, streams())
              .doOnNext(snapshot -> bar.update(snapshot.time() / simulation.duration()))
              .last());
    }
  }
}
