package io.kernelflux.cli;

import static io.kernelflux.cli.Blocking.await;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.CircuitResult;
import io.kernelflux.stabilizer.Measurements;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs a circuit on |0...0>, and prints the stabilizers, not canonicalized.")
@SuppressWarnings("NullAway.Init") // picocli injects the spec.
final class RunCommand implements Runnable {
  @Parameters(
      paramLabel = "CIRCUIT",
      description = "A noiseless .stim file, or - for standard input.")
  private Path file = Streams.DASH;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Gives the same outcomes on every device. Default: new ones each time.")
  private long seed = ThreadLocalRandom.current().nextLong();

  @Option(
      names = "--measurements",
      paramLabel = "FILE",
      description = "Also writes the outcomes, as a line of 0 and 1.")
  private @Nullable Path measurementsFile;

  @Mixin private final DeviceOption choice = new DeviceOption();
  @Mixin private final TableauOutput output = new TableauOutput();

  @Spec private CommandSpec spec;

  private final Streams streams;

  RunCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Consumer<Tableau> rows = output.checked(streams);
    Optional<Path> outcomes = Optional.ofNullable(measurementsFile).map(this::checked);

    CircuitResult result = simulate(read());
    // Outcomes first, since a reader of the rows may close the pipe and so end the run.
    outcomes.ifPresent(path -> write(result.measurements(), path));
    rows.accept(result.tableau());
  }

  private Path checked(Path outcomes) {
    Path absolute = outcomes.toAbsolutePath().normalize();
    for (String option : List.of("--output", "--picture")) {
      Path other = spec.findOption(option).getValue();
      boolean same = other != null && other.toAbsolutePath().normalize().equals(absolute);
      if (same && !outcomes.equals(Streams.DASH)) {
        throw new IllegalArgumentException(
            "--measurements and %s would both go to %s. Give one of them another file."
                .formatted(option, outcomes));
      }
    }
    return Destination.checked(outcomes, streams).file();
  }

  private Circuit read() {
    try (Bar bar = new Bar("Reading", streams)) {
      return Source.await(
          file.equals(Streams.DASH)
              ? Circuit.read(streams.in(), "<stdin>")
              : Circuit.read(file, bar::update));
    }
  }

  private CircuitResult simulate(Circuit circuit) {
    try (OpenDevices devices = new OpenDevices();
        Bar bar = new Bar("Running", streams)) {
      Device device =
          devices.open(
              choice.isAuto()
                  ? Stabilizers.openDeviceFor(circuit, choice.limits())
                  : choice.open());
      return await(Stabilizers.on(device).run(circuit, seed, bar::update));
    }
  }

  private void write(Measurements outcomes, Path path) {
    (path.equals(Streams.DASH) ? outcomes.write(streams.out()) : outcomes.write(path)).block();
  }
}
