package io.kernelflux.cli;

import static java.util.stream.Collectors.joining;

import io.kernelflux.DeviceCheck;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Devices;
import io.kernelflux.Devices.Inventory;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Failures;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.common.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "Lists the devices, and why a back end is unavailable.")
final class DevicesCommand extends Subcommand implements Callable<Integer> {
  private static final double GIB = 1 << 30;

  @Option(
      names = "--json",
      description = "Prints the devices present, or their checks, as a JSON array.")
  private boolean json;

  @Option(
      names = "--check",
      arity = "0..1",
      paramLabel = "ID",
      description =
          "Gives that device, or else each, a known-answer test of every pipeline and strategy. Exits with 1 if one fails. auto takes a GPU only once it has passed.")
  private @Nullable String checked;

  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public Integer call() {
    Destination destination = output.destination(streams());
    if (checked != null) {
      return Failures.answer(check(checked, destination));
    }
    list(destination);
    return 0;
  }

  private boolean check(String id, Destination destination) {
    Inventory inventory = id.isEmpty() ? Blocking.await(Devices.discover()) : null;
    List<String> ids =
        inventory == null ? List.of(id) : inventory.devices().stream().map(DeviceInfo::id).toList();
    List<DeviceCheck> checks = new ArrayList<>();
    StringBuilder unwritten = new StringBuilder();
    for (String each : ids) {
      if (streams().columns() > 0) {
        streams().err().println("Checking " + each + ".");
      }
      DeviceCheck check = Blocking.await(Devices.check(each));
      unwritten.append(checks.isEmpty() ? "" : "\n").append(check.report());
      checks.add(check);
      // At once, since the next device's driver may end the process.
      if (!json && destination.isStandardOutput()) {
        destination.write(unwritten.toString());
        unwritten.setLength(0);
      }
    }
    String absences = inventory == null ? "" : absences(inventory);
    destination.write(
        json
            ? Json.of(checks.stream().map(DevicesCommand::data).toList())
            : unwritten + (absences.isEmpty() ? "" : "\n" + absences));
    return checks.stream().allMatch(DeviceCheck::passed);
  }

  private void list(Destination destination) {
    Inventory inventory = Blocking.await(Devices.discover());
    if (json) {
      destination.write(Json.of(inventory.devices().stream().map(DevicesCommand::data).toList()));
    } else {
      String table = Table.of(inventory.devices().stream().map(DevicesCommand::summary).toList());
      destination.write((table + "\n" + absences(inventory)).stripTrailing() + "\n");
    }
  }

  private static Fields data(DeviceInfo device) {
    return new Fields()
        .add("id", device.id())
        .add("name", device.name())
        .add("type", Spelling.of(device.type()))
        .add("processors", device.processors())
        .add("memoryBytes", device.memoryBytes())
        .add("maxBufferBytes", device.maxBufferBytes())
        .add("strategies", Spelling.of(device.strategies()));
  }

  private static Fields data(DeviceCheck check) {
    return data(check.device())
        .add("driver", check.driver())
        .add("library", check.library())
        .add("passed", check.passed())
        .add("results", check.results().stream().map(DevicesCommand::data).toList());
  }

  private static Fields data(DeviceCheck.Result result) {
    return new Fields()
        .add("part", result.part())
        .add("test", result.test())
        .add("outcome", Spelling.of(result.outcome()))
        .add("reason", result.reason())
        .add("millis", result.time().toMillis());
  }

  private static Fields summary(DeviceInfo device) {
    return new Fields()
        .add("id", device.id())
        .add("name", device.name())
        .add("processors", device.processors())
        .add("memory", String.format(Locale.ROOT, "%.1f GiB", device.memoryBytes() / GIB))
        .add("strategies", String.join(", ", Spelling.of(device.strategies())));
  }

  private static String absences(Inventory inventory) {
    return inventory.unavailable().entrySet().stream()
        .map(backend -> backend.getKey() + " is unavailable. " + backend.getValue() + "\n")
        .collect(joining());
  }
}
