package io.kernelflux.cli.dec;

import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(
    name = "mesh",
    description = "Inspects meshes.",
    subcommands = {MeshInfoCommand.class})
public final class MeshCommand {}
