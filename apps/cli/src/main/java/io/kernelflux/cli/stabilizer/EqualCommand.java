package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.DeviceTableau;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "equal",
    description = "Exits with 0 if two tableaux are the same state, or else 1.")
final class EqualCommand extends Subcommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "A",
      description = "A tableau or a circuit; - for standard input.")
  private Path first = Streams.DASH;

  @Parameters(index = "1", paramLabel = "B", description = "Another.")
  private Path second = Streams.DASH;

  @Mixin private final DeviceOption deviceOption = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public Integer call() {
    if (first.equals(Streams.DASH) && second.equals(Streams.DASH)) {
      throw new IllegalArgumentException("Only one of A and B can be standard input.");
    }
    Destination destination = output.destination(streams());
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      DeviceTableau a = read(first, device);
      DeviceTableau b = read(second, device);
      boolean same = await(a.isSameState(b));
      destination.write(
          same
              ? "same state\n"
              : a.qubits() == b.qubits()
                  ? "different states\n"
                  : "different states: on " + a.qubits() + " and " + b.qubits() + " qubits\n");
      return Failures.answer(same);
    }
  }

  private DeviceTableau read(Path file, TableauDevice device) {
    return device.uploadState(
        TableauInput.read(file, streams(), device::toRun), Source.nameOf(file));
  }
}
