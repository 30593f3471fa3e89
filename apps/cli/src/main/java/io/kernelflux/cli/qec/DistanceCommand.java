package io.kernelflux.cli.qec;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Json;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.stabilizer.TableauDevice;
import io.kernelflux.cli.stabilizer.TableauInput;
import io.kernelflux.qec.Distance;
import io.kernelflux.qec.Distance.Bound;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Tableau;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import reactor.core.publisher.Flux;

@Command(
    name = "distance",
    description = "Searches for a code's lightest logical operator, which bounds its distance.")
final class DistanceCommand extends Subcommand implements Runnable {
  private static final Duration TICK = Duration.ofMillis(100);

  /** A guess at how much sooner a GPU makes as many pivots as the host's cores. */
  private static final int GPU_SPEED_UP = 10;

  @Mixin private final TableauInput input = new TableauInput();

  @Option(names = "--seconds", paramLabel = "S", description = "How long to search. Default: 5.")
  private double seconds = 5;

  @Option(names = "--seed", paramLabel = "S", description = "For the random choices. Default: 0.")
  private long seed;

  @Mixin private final DeviceOption choice = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public void run() {
    if (!(seconds >= 0)) {
      throw new IllegalArgumentException("--seconds must be 0 or more, not " + seconds + ".");
    }
    Destination destination = output.destination(streams());
    double coreSeconds = seconds * Runtime.getRuntime().availableProcessors();
    Demand demand = Demand.of(coreSeconds, seconds / GPU_SPEED_UP);
    try (TableauDevice device = new TableauDevice(choice)) {
      Tableau checks = input.read(streams(), circuit -> device.openFor(demand));
      Device chosen = device.openFor(demand);
      Logicals code = await(device.uploadState(checks, input.name()).logicals());
      Bound bound = lowest(Distance.bounds(chosen, code, seed));
      destination.write(
          Json.streamed(
              new Fields()
                  .add("n", bound.qubits())
                  .add("k", bound.logicalQubits())
                  .add("bound", bound.weight())
                  .add("witness", bound.witness().row(0))));
    }
  }

  private Bound lowest(Flux<Bound> bounds) {
    Duration limit = Duration.ofNanos((long) (seconds * 1e9));
    try (Bar bar = new Bar("Searching", streams())) {
      Flux<Long> endless =
          Flux.interval(TICK)
              .doOnNext(ticks -> bar.update(TICK.toMillis() * ticks, limit.toMillis()))
              .filter(ticks -> false);
      // The time may be up before the first bound has come.
      return await(bounds.take(limit).switchIfEmpty(bounds.next()).takeUntilOther(endless).last());
    }
  }
}
