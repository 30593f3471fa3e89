package io.kernelflux.cli.qec;

import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(
    name = "qec",
    description = "Samples and decodes noisy circuits, and bounds the distance of codes.",
    subcommands = {
      SampleCommand.class,
      DetectCommand.class,
      ErrorsCommand.class,
      DecodeCommand.class,
      CollectCommand.class,
      DistanceCommand.class
    })
public final class QecCommand {}
