package io.kernelflux.cli;

import io.kernelflux.Device;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import reactor.core.publisher.Mono;

@Command(name = "loops", description = "Times one empty iteration under each loop strategy.")
final class LoopsBench implements Runnable {
  /** Enough for the start and the first short chunks not to count. */
  private static final int ITERATIONS = 10_000;

  private final BenchCommand bench;

  LoopsBench(BenchCommand bench) {
    this.bench = bench;
  }

  @Override
  public void run() {
    bench.run(this::measure);
  }

  private void measure(Device device, List<LoopStrategy> strategies, Consumer<Fields> figures) {
    // A group on every processor, so that the barriers have someone to wait for.
    Launch nothing =
        Kernel.of("KERNEL void nothing() {}")
            .withJavaTwin(group -> {})
            .groups(device.info().processors())
            .with();
    for (LoopStrategy strategy : strategies) {
      Mono<Integer> loop = device.run(Loop.upTo(ITERATIONS, nothing).withStrategy(strategy));
      try (Bar bar = bench.bar(device.info().id() + " " + Spelling.of(strategy))) {
        BigDecimal micros =
            Stopwatch.bestMillis(Mono.empty(), loop, bench.timePerFigure(), bar)
                .movePointRight(3)
                .divide(BigDecimal.valueOf(ITERATIONS), 3, RoundingMode.UP);
        figures.accept(
            new Fields()
                .add("device", device.info().id())
                .add("strategy", Spelling.of(strategy))
                .add("micros", micros));
      }
    }
  }
}
