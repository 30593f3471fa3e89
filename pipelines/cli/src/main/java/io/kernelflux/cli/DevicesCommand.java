package io.kernelflux.cli;

import static java.util.stream.Collectors.joining;

import io.kernelflux.DeviceInfo;
import io.kernelflux.Devices;
import io.kernelflux.Devices.Inventory;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "Lists the devices, and why a back end is unavailable.")
final class DevicesCommand implements Runnable {
  private static final double GIB = 1 << 30;

  @Option(names = "--json", description = "Prints the devices present as a JSON array.")
  private boolean json;

  @Mixin private final OutputOption output = new OutputOption();

  private final Streams streams;

  DevicesCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Destination destination = output.destination(streams);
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
