package io.kernelflux.cli.tensor;

import io.kernelflux.cli.common.Streams;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "tensor", description = "Transforms symmetric tensors.")
public final class TensorCommand {
  private TensorCommand() {}

  public static CommandLine tree(Streams streams) {
    return new CommandLine(new TensorCommand()).addSubcommand(new TensorApplyCommand(streams));
  }
}
