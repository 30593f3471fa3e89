package io.kernelflux.cli;

import io.kernelflux.Devices;
import io.kernelflux.stabilizer.Tableau;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "convert", description = "Writes a tableau's rows, unchanged, in another format.")
final class ConvertCommand implements Runnable {
  @Mixin private final TableauInput input = new TableauInput();
  @Mixin private final TableauOutput output = new TableauOutput();

  @Option(names = "--device", paramLabel = "DEVICE", description = "Where a circuit runs.")
  private String deviceId = "jvm";

  private final Streams streams;

  ConvertCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Consumer<Tableau> result = output.checked(streams);
    try (OpenDevices devices = new OpenDevices()) {
      result.accept(input.read(streams, () -> devices.open(Devices.open(deviceId))));
    }
  }
}
