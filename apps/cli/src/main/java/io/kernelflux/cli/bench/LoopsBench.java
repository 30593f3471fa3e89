package io.kernelflux.cli.bench;

import io.kernelflux.Device;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.workloads.EmptyLoop;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(name = "loops", description = "Times one empty iteration under each loop strategy.")
final class LoopsBench implements Runnable {
  private final BenchCommand bench;

  LoopsBench(BenchCommand bench) {
    this.bench = bench;
  }

  @Override
  public void run() {
    bench.run(this::measure);
  }

  private void measure(Device device, List<LoopStrategy> strategies, Consumer<Fields> figures) {
    String id = device.info().id();
    for (LoopStrategy strategy : strategies) {
      String name = Spelling.of(strategy);
      double millis =
          bench.bestMillis(id + " " + name, bench.timePerFigure(), EmptyLoop.on(device, strategy));
      figures.accept(
          new Fields()
              .add("device", id)
              .add("strategy", name)
              .add("micros", Stopwatch.rounded(1000 * millis, 3)));
    }
  }
}
