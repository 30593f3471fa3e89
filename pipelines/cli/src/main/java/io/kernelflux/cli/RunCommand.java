package io.kernelflux.cli;

import picocli.CommandLine.Command;

@Command(name = "run", hidden = true)
final class RunCommand {
  RunCommand(Streams streams) {}
}
