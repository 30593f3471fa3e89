package io.kernelflux.cli;

import picocli.CommandLine.Command;

@Command(name = "convert", hidden = true)
final class ConvertCommand {
  ConvertCommand(Streams streams) {}
}
