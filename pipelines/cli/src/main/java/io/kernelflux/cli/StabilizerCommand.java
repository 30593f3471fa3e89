package io.kernelflux.cli;

import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(name = "stabilizer", description = "Makes stabilizer states.")
final class StabilizerCommand {}
