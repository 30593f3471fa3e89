package io.kernelflux.cli.tensor;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.Demand;
import io.kernelflux.cli.common.Bar;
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
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.DenseArray;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorRequest;
import io.kernelflux.tensor.TensorRequest.Query;
import io.kernelflux.tensor.Tensors;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reactor.core.publisher.Mono;
import reactor.util.function.Tuple2;

@Command(
    name = "apply",
    description = "Applies an operation to tensors, and prints the result as JSON.",
    footer =
        "With -o, a tensor is written for NumPy if FILE ends in .npz, a dense array if in .npy.")
final class TensorApplyCommand extends Subcommand implements Runnable, SeparateOutputs.InPlace {
  @Parameters(index = "0", paramLabel = "SRC", description = "JSON or .npz; - for standard input.")
  private Path sourceFile = Streams.DASH;

  @Parameters(index = "1", paramLabel = "OP", description = "The operation, as JSON.")
  private Path operationFile = Streams.DASH;

  @Option(names = "--with", paramLabel = "B", description = "The second operand.")
  private @Nullable Path secondFile;

  @Option(names = "--dst", paramLabel = "DST", description = "What beta scales. It is only read.")
  private @Nullable Path dstFile;

  @Mixin private final DeviceOption device = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public List<Path> likeTheResult() {
    return Stream.of(sourceFile, secondFile, dstFile).filter(Objects::nonNull).toList();
  }

  @Override
  public void run() {
    Destination destination = output.destination(streams());
    if (Stream.of(sourceFile, operationFile, secondFile, dstFile)
            .filter(Streams.DASH::equals)
            .count()
        > 1) {
      throw new IllegalArgumentException("Only one of the files can be standard input.");
    }
    TensorRequest request =
        Source.read(
            operationFile,
            streams(),
            TensorFiles::readRequest,
            (file, progress) -> TensorFiles.readRequest(file));
    requireFilesFor(request);
    if (request instanceof Query) {
      SeparateOutputs.keep(command, likeTheResult());
    }
    request.requireSuits(destination.file());
    List<SymmetricTensor> operands =
        secondFile == null
            ? List.of(read(sourceFile))
            : List.of(read(sourceFile), read(secondFile));
    if (request instanceof TensorRequest.Apply apply) {
      write(apply(apply.op(), operands), destination);
    } else if (request == Query.INNER) {
      writeInner(operands.get(0), operands.get(1), destination);
    } else {
      // These need no device, but asking for an absent one is an error in every command.
      onDevice(CommandDemands.ofOnePass(), Mono::just);
      describe(operands.get(0), request == Query.DENSE, destination);
    }
  }

  private void requireFilesFor(TensorRequest request) {
    String kind = "The \"kind\" in " + operationFile;
    if (request.operands() == 2 && secondFile == null) {
      throw new IllegalArgumentException(kind + " takes two tensors. Give the second with --with.");
    }
    if (request.operands() == 1 && secondFile != null) {
      throw new IllegalArgumentException(kind + " takes one tensor. Leave out --with.");
    }
    if (request instanceof Query && dstFile != null) {
      throw new IllegalArgumentException(kind + " does not make a tensor. Leave out --dst.");
    }
    if (request instanceof TensorRequest.Apply apply
        && apply.op().beta().abs() != 0
        && dstFile == null) {
      throw new IllegalArgumentException(
          "The \"beta\" in %s is not 0. Give the tensor that it scales with --dst."
              .formatted(operationFile));
    }
  }

  private SymmetricTensor apply(TensorOp op, List<SymmetricTensor> operands) {
    SymmetricTensor dst = dstFile == null ? null : read(dstFile);
    SymmetricTensor[] all = operands.toArray(SymmetricTensor[]::new);
    Demand demand =
        all.length == 2
            ? CommandDemands.ofProduct(all[0].space().size(), all[1].space().size())
            : CommandDemands.ofOnePass();
    return onDevice(
        demand, tensors -> dst == null ? tensors.apply(op, all) : tensors.applyTo(dst, op, all));
  }

  private void writeInner(SymmetricTensor a, SymmetricTensor b, Destination destination) {
    boolean complex = a.scalarType().isComplex() || b.scalarType().isComplex();
    Tuple2<Complex, Double> both =
        onDevice(
            CommandDemands.ofOnePass(),
            tensors -> tensors.inner(a, b).zipWhen(inner -> tensors.norm(a)));
    destination.write(
        (out, meter) -> TensorFiles.writeInner(both.getT1(), complex, both.getT2(), out).block());
  }

  private <T> T onDevice(Demand demand, Function<Tensors, Mono<T>> work) {
    try (OpenDevices devices = new OpenDevices()) {
      return await(work.apply(Tensors.on(devices.open(device.openFor(demand)))));
    }
  }

  private static void describe(SymmetricTensor tensor, boolean dense, Destination destination) {
    if (dense) {
      DenseArray array = Blocking.awaitCall(tensor::toDense);
      destination.write(
          out -> TensorFiles.write(array, out), file -> TensorFiles.write(array, file));
    } else {
      destination.write(
          out -> TensorFiles.writeLayout(tensor.space(), out),
          file -> TensorFiles.writeLayout(tensor.space(), file));
    }
  }

  private SymmetricTensor read(Path file) {
    return Source.read(file, streams(), TensorFiles::read, TensorFiles::read);
  }

  private void write(SymmetricTensor tensor, Destination destination) {
    try (Bar bar = new Bar("Writing", streams())) {
      destination.write(
          out -> TensorFiles.write(tensor, out),
          file -> TensorFiles.write(tensor, file, bar::update));
    }
  }
}
