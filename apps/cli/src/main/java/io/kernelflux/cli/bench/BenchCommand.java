package io.kernelflux.cli.bench;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.common.Table;
import io.kernelflux.cli.common.ThreadsOption;
import io.kernelflux.cli.common.VectorModule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Takes a {@link Benchmark} over the chosen devices and strategies, and prints its figures. */
@Command(
    name = "bench",
    description = "Times this machine's devices.",
    subcommands = {StabilizerBench.class, TensorBench.class, DecBench.class, LoopsBench.class})
public final class BenchCommand extends Subcommand implements Runnable {
  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Prints a JSON array.")
  private boolean json;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      scope = ScopeType.INHERIT,
      description = "Times only auto, jvm, opencl[:N] or cuda[:N]. Default: every device.")
  private @Nullable String deviceId;

  @Option(
      names = "--strategy",
      paramLabel = "STRATEGY",
      scope = ScopeType.INHERIT,
      completionCandidates = Spelling.Strategies.class,
      description = "Times only one of ${COMPLETION-CANDIDATES}. Default: all that a device has.")
  private @Nullable LoopStrategy strategy;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      scope = ScopeType.INHERIT,
      description = "How long to repeat each measurement. Default: 1.")
  private double seconds = 1;

  @Mixin private final ThreadsOption threads = new ThreadsOption();
  @Mixin private final OutputOption output = new OutputOption();

  /** With no subcommand, runs the main benchmark at its defaults. */
  @Override
  public void run() {
    Benchmark main = new StabilizerBench();
    main.bench = this;
    main.run();
  }

  /** A device that fails does not cost the others their figures, which are printed first. */
  void onEachDevice(BiConsumer<Device, Consumer<Fields>> measure) {
    Destination destination = output.destination(streams());
    VectorModule.load();
    List<Fields> figures = new ArrayList<>();
    List<DeviceException> failures = new ArrayList<>();
    for (String id : deviceIds()) {
      try (OpenDevices devices = new OpenDevices()) {
        Device device = devices.open(Devices.open(id, threads.deviceOptions()));
        measure.accept(device, figures::add);
      } catch (DeviceException failure) {
        failures.add(failure);
      }
    }
    if (!figures.isEmpty()) {
      destination.write(json ? Json.of(figures) : Table.of(figures));
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  Duration timePerFigure() {
    if (!(seconds >= 0)) {
      throw new IllegalArgumentException("--seconds must be 0 or more, but is " + seconds + ".");
    }
    return Duration.ofNanos((long) (seconds * 1e9));
  }

  private List<String> deviceIds() {
    if (deviceId != null) {
      return List.of(deviceId);
    }
    List<String> able =
        Blocking.await(Devices.discover()).devices().stream()
            .filter(
                device ->
                    strategy == LoopStrategy.AUTO
                        || device.strategies().containsAll(strategiesOf(device)))
            .map(DeviceInfo::id)
            .toList();
    // If none has the strategy, the library's refusal lists those that can be had.
    return able.isEmpty() ? List.of("auto") : able;
  }

  List<LoopStrategy> strategiesOf(DeviceInfo device) {
    return strategy == null ? device.strategies() : List.of(strategy);
  }
}
