package io.kernelflux.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "mesh", description = "Inspects meshes.")
final class MeshCommand {
  private MeshCommand() {}

  static CommandLine tree(Streams streams) {
    return new CommandLine(new MeshCommand()).addSubcommand(new MeshInfoCommand(streams));
  }
}
