package io.kernelflux.cli.dec;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "dec", description = "Runs discrete exterior calculus on a mesh.")
public final class DecCommand {
  private DecCommand() {}

  public static CommandLine tree() {
    return new CommandLine(new DecCommand())
        // An expression such as -omega or -h is no option.
        .addSubcommand(
            new CommandLine(new DecEvalCommand()).setAllowOptionsAsOptionParameters(true))
        .addSubcommand(
            new CommandLine(new DecSolveCommand()).setAllowOptionsAsOptionParameters(true))
        .addSubcommand(
            new CommandLine(new DecEigenCommand()).setAllowOptionsAsOptionParameters(true))
        .addSubcommand(new DecSimulateCommand())
        .addSubcommand(
            new CommandLine(new DecMatrixCommand()).setAllowOptionsAsOptionParameters(true))
        .registerConverter(Unknown.Declared.class, Unknown.Declared::parse)
        .registerConverter(Condition.class, Condition::parse)
        .registerConverter(Binding.class, Binding::parse)
        .registerConverter(FieldPictureOptions.Pair.class, FieldPictureOptions.Pair::parse);
  }
}
