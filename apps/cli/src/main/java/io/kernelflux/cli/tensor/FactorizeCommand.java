package io.kernelflux.cli.tensor;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.tensor.BlockMatrix;
import io.kernelflux.tensor.BlockMatrix.Factors;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.Truncation;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reactor.core.publisher.Mono;

/** The commands that read a tensor and print its factors. */
abstract class FactorizeCommand extends Subcommand implements Runnable {
  @Parameters(index = "0", paramLabel = "SRC", description = "JSON or .npz; - for standard input.")
  private Path sourceFile = Streams.DASH;

  @Mixin private final DeviceOption device = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Command(
      name = "svd",
      description = "Prints the factors u, s and vh, and the norm of what was dropped.")
  static final class Svd extends FactorizeCommand {
    @Mixin private final TruncationOptions options = new TruncationOptions();

    @Override
    public void run() {
      Truncation truncation = options.truncation();
      print(matrix -> matrix.svd(truncation));
    }
  }

  @Command(name = "qr", description = "Prints the isometry q and the upper triangular r.")
  static final class Qr extends FactorizeCommand {
    @Override
    public void run() {
      print(BlockMatrix::qr);
    }
  }

  @Command(
      name = "eigh",
      description = "Prints a Hermitian tensor's eigenvalues d and eigenvectors v.")
  static final class Eigh extends FactorizeCommand {
    @Mixin private final TruncationOptions options = new TruncationOptions();

    @Override
    public void run() {
      Truncation truncation = options.truncation();
      print(matrix -> matrix.eigh(truncation));
    }
  }

  /** Which values a command keeps. */
  static final class TruncationOptions {
    @Option(
        names = "--keep",
        paramLabel = "N",
        description = "Keeps the largest values, up to a total quantum dimension of N.")
    private double dimension = Double.POSITIVE_INFINITY;

    @Option(
        names = "--tolerance",
        paramLabel = "T",
        description =
            "Drops the smallest values, while the norm of all that is dropped is within T.")
    private @Nullable Double tolerance;

    Truncation truncation() {
      Truncation bounded = Truncation.keeping(dimension);
      return tolerance == null ? bounded : bounded.withTolerance(tolerance);
    }
  }

  final void print(
      Function<BlockMatrix<SymmetricTensor>, Mono<? extends Factors<SymmetricTensor>>> factorize) {
    Destination destination = output.destination(streams());
    TensorFiles.requireSuitsFactors(destination.file());
    SymmetricTensor tensor =
        Source.read(sourceFile, streams(), TensorFiles::read, TensorFiles::read);
    try (OpenDevices devices = new OpenDevices()) {
      Tensors tensors = Tensors.on(devices.open(device.openFor(CommandDemands.ofOnePass())));
      Factors<SymmetricTensor> factors = await(factorize.apply(tensors.asMatrix(tensor)));
      destination.write(
          out -> TensorFiles.write(factors, out), file -> TensorFiles.write(factors, file));
    }
  }
}
