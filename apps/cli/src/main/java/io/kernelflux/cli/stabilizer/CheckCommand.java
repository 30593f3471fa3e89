package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.Validity;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Prints a tableau's rank, [[n,k]] and validity. Exits with 1 if it is invalid.")
final class CheckCommand extends Subcommand implements Callable<Integer> {
  private static final int ROWS_SHOWN = 8;
  private static final int LETTERS_SHOWN = 80;

  @Mixin private final TableauInput input = new TableauInput();

  @Option(names = "--json", description = "Prints a JSON object.")
  private boolean json;

  @Mixin private final DeviceOption deviceOption = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public Integer call() {
    Destination destination = output.destination(streams());
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      Tableau tableau = input.read(streams(), device::toRun);
      Validity validity = await(device.upload(tableau).check());
      destination.write(json ? Json.of(fieldsOf(tableau, validity)) : report(tableau, validity));
      return Failures.answer(validity.isValid());
    }
  }

  private static Fields fieldsOf(Tableau tableau, Validity validity) {
    Fields fields =
        new Fields()
            .add("rows", tableau.rows())
            .add("qubits", tableau.qubits())
            .add("rank", validity.rank())
            .add("valid", validity.isValid())
            .add("verdict", Spelling.of(validity.verdict()))
            .add("offendingRows", validity.rows());
    if (validity.isValid()) {
      return fields.add("logicalQubits", tableau.qubits() - validity.rank());
    }
    String waysOut = TableauDevice.waysOut(tableau, validity).strip();
    return waysOut.isEmpty() ? fields : fields.add("hint", waysOut);
  }

  private static String report(Tableau tableau, Validity validity) {
    StringJoiner lines = new StringJoiner("\n", "", "\n");
    lines.add("rows: " + tableau.rows()).add("qubits: " + tableau.qubits());
    lines.add("rank: " + validity.rank());
    if (validity.isValid()) {
      lines.add("code: [[%s,%s]]".formatted(tableau.qubits(), tableau.qubits() - validity.rank()));
    }
    lines.add((validity.isValid() ? "valid: " : "invalid: ") + validity.describe());
    validity.rows().stream()
        .limit(ROWS_SHOWN)
        .forEach(row -> lines.add("  row " + row + ": " + shortened(tableau.row(row))));
    TableauDevice.waysOut(tableau, validity).lines().map(String::strip).forEach(lines::add);
    return lines.toString();
  }

  private static String shortened(String row) {
    return row.length() > LETTERS_SHOWN ? row.substring(0, LETTERS_SHOWN) + "..." : row;
  }
}
