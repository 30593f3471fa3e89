package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.CircuitResult;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Runs a circuit on |0...0>, and prints the stabilizers, not canonicalized.")
final class RunCommand extends Subcommand implements Runnable {
  @Parameters(paramLabel = "CIRCUIT", description = "A .stim file, or - for standard input.")
  private Path file = Streams.DASH;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description =
          "Gives the same outcomes and noise on every device. Default: new ones each time.")
  private long seed = ThreadLocalRandom.current().nextLong();

  @Option(
      names = "--measurements",
      paramLabel = "FILE",
      description = "Also writes the outcomes, as a line of 0 and 1.")
  private @Nullable Path measurementsFile;

  @Mixin private final DeviceOption choice = new DeviceOption();
  @Mixin private final TableauOutput output = new TableauOutput();

  @Override
  public void run() {
    Consumer<Tableau> rows = output.checked(streams());
    Optional<Destination> outcomes =
        Optional.ofNullable(measurementsFile).map(path -> Destination.checked(path, streams()));
    CircuitResult result = simulate(Source.read(file, streams(), Circuit::read, Circuit::read));
    outcomes.ifPresent(
        file -> file.write(result.measurements()::write, result.measurements()::write));
    rows.accept(result.tableau());
  }

  private CircuitResult simulate(Circuit circuit) {
    try (TableauDevice device = new TableauDevice(choice);
        Bar bar = new Bar("Running", streams())) {
      return await(Stabilizers.on(device.toRun(circuit)).run(circuit, seed, bar::update));
    }
  }
}
