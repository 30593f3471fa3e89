package io.kernelflux.cli.qec;

import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.stabilizer.Circuit;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "errors",
    description =
        "Prints a circuit's detector error model as .dem text, with equal symptoms merged.")
final class ErrorsCommand extends Subcommand implements Runnable {
  @Parameters(paramLabel = "CIRCUIT", description = "A .stim file, or - for standard input.")
  private Path file = Streams.DASH;

  @Option(
      names = "--exact",
      description =
          "Refuses a channel whose cases would have to be taken as independent. Default: a note.")
  private boolean exact;

  @Option(names = "--flat", description = "Unrolls repeated blocks, and sorts the errors.")
  private boolean flat;

  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public void run() {
    Destination destination = output.destination(streams());
    Circuit circuit = Source.read(file, streams(), Circuit::read, Circuit::read);
    ErrorModel model = Source.naming(file, () -> Blocking.awaitCall(() -> derive(circuit)));
    destination.write(model::write, model::write);
  }

  private ErrorModel derive(Circuit circuit) {
    ErrorModel model = ErrorModel.approximating(circuit, this::approximate);
    return flat ? model.merged() : model;
  }

  private void approximate(String reason) {
    if (exact) {
      throw new IllegalArgumentException(
          reason + " Without --exact, they are taken as independent.");
    }
    streams().note(reason + " They are taken as independent, which is right to first order.");
  }
}
