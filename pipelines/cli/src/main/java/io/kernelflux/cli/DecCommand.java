package io.kernelflux.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "dec", description = "Runs discrete exterior calculus on a mesh.")
final class DecCommand {
  private DecCommand() {}

  static CommandLine tree(Streams streams) {
    return new CommandLine(new DecCommand());
  }
}
