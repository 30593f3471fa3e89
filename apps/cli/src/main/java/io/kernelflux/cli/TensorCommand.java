package io.kernelflux.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "tensor", description = "Transforms symmetric tensors.")
final class TensorCommand {
  private TensorCommand() {}

  static CommandLine tree(Streams streams) {
    return new CommandLine(new TensorCommand()).addSubcommand(new TensorApplyCommand(streams));
  }
}
