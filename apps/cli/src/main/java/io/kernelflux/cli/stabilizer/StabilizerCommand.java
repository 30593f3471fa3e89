package io.kernelflux.cli.stabilizer;

import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(
    name = "stabilizer",
    description = "Makes, converts and examines stabilizer states.",
    subcommands = {
      RandomCommand.class,
      RunCommand.class,
      ConvertCommand.class,
      CheckCommand.class,
      EqualCommand.class,
      EntropyCommand.class,
      LogicalsCommand.class
    })
public final class StabilizerCommand {}
