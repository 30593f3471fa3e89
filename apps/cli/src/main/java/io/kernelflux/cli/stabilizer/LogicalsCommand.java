package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.SubsystemCode;
import io.kernelflux.stabilizer.Tableau;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "logicals",
    description = "Prints a code's logical operators and destabilizers, as JSON.")
final class LogicalsCommand extends Subcommand implements Runnable {
  @Mixin private final TableauInput input = new TableauInput();

  @Option(
      names = "--subsystem",
      description =
          "Takes the rows for a gauge group, and prints its stabilizers, gauge operators and bare"
              + " logical operators.")
  private boolean subsystem;

  @Mixin private final DeviceOption deviceOption = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public void run() {
    Destination destination = output.destination(streams());
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      Tableau rows = input.read(streams(), device::toRun);
      Fields result =
          subsystem
              ? fieldsOf(await(device.upload(rows).subsystemCode()))
              : fieldsOf(await(device.uploadState(rows, input.name()).logicals()));
      destination.write(Json.streamed(result));
    }
  }

  private static Fields fieldsOf(Logicals basis) {
    return new Fields()
        .add("stabilizers", rowsOf(basis.stabilizers()))
        .add("destabilizers", rowsOf(basis.destabilizers()))
        .add("logicalX", rowsOf(basis.logicalX()))
        .add("logicalZ", rowsOf(basis.logicalZ()));
  }

  private static Fields fieldsOf(SubsystemCode code) {
    return new Fields()
        .add("gaugeQubits", code.gaugeQubits())
        .add("logicalQubits", code.logicalQubits())
        .add("stabilizers", rowsOf(code.stabilizers()))
        .add("gaugeX", rowsOf(code.gaugeX()))
        .add("gaugeZ", rowsOf(code.gaugeZ()))
        .add("logicalX", rowsOf(code.logicalX()))
        .add("logicalZ", rowsOf(code.logicalZ()));
  }

  private static Fields rowsOf(Tableau tableau) {
    // As text the rows take four times their memory, so each is made as it is written.
    Iterable<String> rows =
        () -> IntStream.range(0, tableau.rows()).mapToObj(tableau::row).iterator();
    return new Fields().add("rows", rows);
  }
}
