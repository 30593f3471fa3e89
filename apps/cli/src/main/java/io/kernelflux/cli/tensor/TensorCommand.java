package io.kernelflux.cli.tensor;

import picocli.CommandLine.Command;

/** Only groups its subcommands. */
@Command(
    name = "tensor",
    description = "Transforms and factorizes symmetric tensors.",
    subcommands = {
      TensorApplyCommand.class,
      FactorizeCommand.Svd.class,
      FactorizeCommand.Qr.class,
      FactorizeCommand.Eigh.class,
      FromDenseCommand.class
    })
public final class TensorCommand {}
