package io.kernelflux.cli;

import static io.kernelflux.cli.Blocking.await;

import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Tableau;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "logicals",
    description = "Prints a code's logical operators and destabilizers, as JSON.")
final class LogicalsCommand implements Runnable {
  @Mixin private final TableauInput input = new TableauInput();
  @Mixin private final DeviceOption deviceOption = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  private final Streams streams;

  LogicalsCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Destination destination = output.destination(streams);
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      Logicals basis =
          await(device.uploadState(input.read(streams, device::toRun), input.name()).logicals());
      destination.write(
          Json.streamed(
              new Fields()
                  .add("stabilizers", rowsOf(basis.stabilizers()))
                  .add("destabilizers", rowsOf(basis.destabilizers()))
                  .add("logicalX", rowsOf(basis.logicalX()))
                  .add("logicalZ", rowsOf(basis.logicalZ()))));
    }
  }

  private static Fields rowsOf(Tableau tableau) {
    // As text the rows take four times their memory, so each is made as it is written.
    Iterable<String> rows =
        () -> IntStream.range(0, tableau.rows()).mapToObj(tableau::row).iterator();
    return new Fields().add("rows", rows);
  }
}
