package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "convert", description = "Writes a tableau's rows, unchanged, in another format.")
final class ConvertCommand extends Subcommand implements Runnable, SeparateOutputs.InPlace {
  @Mixin private final TableauInput input = new TableauInput();
  @Mixin private final TableauOutput output = new TableauOutput();
  @Mixin private final DeviceOption choice = new DeviceOption();

  @Override
  public List<Path> likeTheResult() {
    return input.file().stream().toList();
  }

  @Override
  public void run() {
    Consumer<Tableau> result = output.checked(streams());
    try (TableauDevice device = new TableauDevice(choice)) {
      result.accept(input.read(streams(), device::toRun));
    }
  }
}
