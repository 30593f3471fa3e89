package io.kernelflux.cli.dec;

import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.Precision;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "dec", description = "Runs discrete exterior calculus on a mesh.")
public final class DecCommand {
  private DecCommand() {}

  public static CommandLine tree(Streams streams) {
    return new CommandLine(new DecCommand())
        // An expression such as -omega or -h is no option.
        .addSubcommand(
            new CommandLine(new DecEvalCommand(streams)).setAllowOptionsAsOptionParameters(true))
        .addSubcommand(new DecSimulateCommand(streams))
        .registerConverter(Dual.class, text -> Spelling.parse(Dual.class, text))
        .registerConverter(Hodge.class, text -> Spelling.parse(Hodge.class, text))
        .registerConverter(Precision.class, text -> Spelling.parse(Precision.class, text))
        .registerConverter(Integrator.class, text -> Spelling.parse(Integrator.class, text))
        .registerConverter(Binding.class, Binding::parse);
  }
}
