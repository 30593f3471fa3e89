package io.kernelflux.cli.tensor;

import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(
    name = "tensor",
    description = "Transforms symmetric tensors.",
    subcommands = {TensorApplyCommand.class, FromDenseCommand.class})
public final class TensorCommand {}
