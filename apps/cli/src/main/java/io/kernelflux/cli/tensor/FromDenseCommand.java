package io.kernelflux.cli.tensor;

import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.CommandDemands;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.tensor.DenseArray;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "from-dense",
    description = "Prints the symmetric tensor that has a dense array, as JSON.",
    footer = "With -o, it is written for NumPy if FILE ends in .npz.")
final class FromDenseCommand extends Subcommand implements Runnable, SeparateOutputs.InPlace {
  @Parameters(paramLabel = "ARRAY", description = ".npy or JSON; - for standard input.")
  private Path arrayFile = Streams.DASH;

  @Option(
      names = "--like",
      required = true,
      paramLabel = "TENSOR",
      description = "A tensor with the spaces to use.")
  private Path modelFile = Streams.DASH;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description =
          "How far from symmetric the array may be, over its norm. By default 1e-8, or 1e-4 in single precision.")
  private @Nullable Double tolerance;

  @Mixin private final DeviceOption device = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public List<Path> likeTheResult() {
    return List.of(modelFile);
  }

  @Override
  public void run() {
    Destination destination = output.destination(streams());
    if (arrayFile.equals(Streams.DASH) && modelFile.equals(Streams.DASH)) {
      throw new IllegalArgumentException("Only one of the files can be standard input.");
    }
    // This needs no device, but asking for an absent one is an error in every command.
    try (OpenDevices devices = new OpenDevices()) {
      devices.open(device.openFor(CommandDemands.ofOnePass()));
    }
    SymmetricTensor model = Source.read(modelFile, streams(), TensorFiles::read, TensorFiles::read);
    DenseArray array =
        Source.read(arrayFile, streams(), TensorFiles::readDense, TensorFiles::readDense);
    SymmetricTensor tensor =
        Blocking.awaitCall(
            () ->
                tolerance == null
                    ? SymmetricTensor.fromDense(model.space(), array)
                    : SymmetricTensor.fromDense(model.space(), array, tolerance));
    destination.write(
        out -> TensorFiles.write(tensor, out), file -> TensorFiles.write(tensor, file));
  }
}
