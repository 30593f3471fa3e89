package io.kernelflux.cli;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "stabilizer",
    description = "Times the canonicalization of a dense random state that is on the device.")
final class StabilizerBench implements Runnable {
  private static final long SEED = 1;

  /** Large enough to reach the inner loops, and small enough to call them often. */
  private static final int WARM_UP_QUBITS = 1_000;

  /** In times per figure. The JIT needs two or three seconds to compile the vector code. */
  private static final int JIT_WARM_UP = 3;

  @Option(
      names = "--qubits",
      paramLabel = "N",
      description = "The state's size; may be repeated. Default: 1000 and 4096.")
  private List<Integer> sizes = List.of(1_000, 4_096);

  private final BenchCommand bench;

  StabilizerBench(BenchCommand bench) {
    this.bench = bench;
  }

  @Override
  public void run() {
    List<Tableau> states = sizes.stream().map(StabilizerBench::randomState).toList();
    bench.run((device, strategies, figures) -> measure(states, device, strategies, figures));
  }

  private void measure(
      List<Tableau> states,
      Device device,
      List<LoopStrategy> strategies,
      Consumer<Fields> figures) {
    warmUp(device, strategies.get(0));
    String id = device.info().id();
    for (Tableau state : states) {
      for (LoopStrategy strategy : strategies) {
        String task = "%s %s %d".formatted(id, Spelling.of(strategy), state.qubits());
        figures.accept(
            new Fields()
                .add("device", id)
                .add("strategy", Spelling.of(strategy))
                .add("qubits", state.qubits())
                .add("millis", bestMillis(task, device, state, strategy, bench.timePerFigure())));
      }
    }
  }

  private void warmUp(Device device, LoopStrategy strategy) {
    DeviceInfo info = device.info();
    Duration time =
        bench.timePerFigure().multipliedBy(info.type() == DeviceInfo.Type.JVM ? JIT_WARM_UP : 1);
    bestMillis(info.id() + " warm-up", device, randomState(WARM_UP_QUBITS), strategy, time);
  }

  private BigDecimal bestMillis(
      String task, Device device, Tableau state, LoopStrategy strategy, Duration budget) {
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);
    DeviceTableau tableau = Blocking.await(Stabilizers.on(device).upload(state));
    try (Bar bar = bench.bar(task)) {
      return Stopwatch.bestMillis(
          tableau.overwrite(state), tableau.canonicalize(options), budget, bar);
    } finally {
      tableau.close().block();
    }
  }

  private static Tableau randomState(int qubits) {
    return Blocking.awaitCall(() -> Tableau.random(qubits, SEED));
  }
}
