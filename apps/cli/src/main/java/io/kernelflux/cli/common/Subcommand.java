package io.kernelflux.cli.common;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command is given: its own parsed line, and the streams of the run. */
public abstract class Subcommand {
  /** The command at the root of the tree. */
  public interface Root {
    Streams streams();
  }

  @Spec protected CommandSpec command = CommandSpec.create();

  public final Streams streams() {
    return ((Root) command.root().userObject()).streams();
  }
}
