package io.kernelflux.cli.dec;

import io.kernelflux.cli.common.Streams;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "mesh", description = "Inspects meshes.")
public final class MeshCommand {
  private MeshCommand() {}

  public static CommandLine tree(Streams streams) {
    return new CommandLine(new MeshCommand()).addSubcommand(new MeshInfoCommand(streams));
  }
}
