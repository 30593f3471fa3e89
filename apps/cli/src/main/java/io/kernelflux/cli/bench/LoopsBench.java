package io.kernelflux.cli.bench;

import io.kernelflux.Device;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.workloads.EmptyLoop;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(name = "loops", description = "Times one empty iteration under each loop strategy.")
final class LoopsBench extends Benchmark {

  @Override
  public void run() {
    bench.onEachDevice(this::measure);
  }

  private void measure(Device device, Consumer<Fields> figures) {
    String id = device.info().id();
    for (LoopStrategy strategy : bench.strategiesOf(device.info())) {
      String name = Spelling.of(strategy);
      double millis =
          bestMillis(id + " " + name, bench.timePerFigure(), EmptyLoop.on(device, strategy));
      figures.accept(
          new Fields()
              .add("device", id)
              .add("strategy", name)
              .add("micros", rounded(1000 * millis, 3)));
    }
  }
}
