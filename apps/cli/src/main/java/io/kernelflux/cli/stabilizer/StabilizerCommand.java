package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.Streams;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "stabilizer", description = "Makes, converts and examines stabilizer states.")
public final class StabilizerCommand {
  private StabilizerCommand() {}

  public static CommandLine tree(Streams streams) {
    return new CommandLine(new StabilizerCommand())
        .addSubcommand(new RandomCommand(streams))
        .addSubcommand(new RunCommand(streams))
        .addSubcommand(new ConvertCommand(streams))
        .addSubcommand(new CheckCommand(streams))
        .addSubcommand(new EqualCommand(streams))
        .addSubcommand(new EntropyCommand(streams))
        .addSubcommand(new LogicalsCommand(streams));
  }
}
