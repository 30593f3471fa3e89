package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Picture;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "entropy",
    description = "Prints the entanglement entropy of a state's qubits, in bits.")
final class EntropyCommand extends Subcommand implements Runnable {
  @Mixin private final TableauInput input = new TableauInput();

  @Option(
      names = "--qubits",
      paramLabel = "LIST",
      converter = QubitList.Converter.class,
      description =
          "Such as 0-9,12; ranges include both ends. Without it, line k has the entropy of the first"
              + " k qubits, from none to all.")
  private @Nullable QubitList qubits;

  @Mixin private final DeviceOption deviceOption = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();
  @Mixin private final PictureOption picture = new PictureOption();

  @Override
  public void run() {
    Destination destination = output.destination(streams());
    Optional<Destination> png = picture.destination(streams());
    try (TableauDevice device = new TableauDevice(deviceOption)) {
      DeviceTableau state = device.uploadState(input.read(streams(), device::toRun), input.name());
      int[] bits =
          qubits == null
              ? await(state.entropies())
              : new int[] {await(state.entropy(qubits.within(state.qubits())))};
      png.ifPresent(
          file ->
              TableauOutput.write(
                  Picture.ofEntropies(qubits == null ? bits : await(state.entropies())), file));
      destination.write(
          Arrays.stream(bits).mapToObj(value -> value + "\n").collect(Collectors.joining()));
    }
  }
}
