package io.kernelflux.cli.bench;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Spelling;
import io.kernelflux.cli.workloads.StabilizerWorkloads;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.stabilizer.Tableau;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "stabilizer",
    description = "Times the canonicalization of a dense random state that is on the device.")
final class StabilizerBench extends Benchmark {
  /** Large enough to reach the inner loops, and small enough to call them often. */
  private static final int WARM_UP_QUBITS = 1_000;

  /** In times per figure. On two cores the JIT needs about eight seconds. */
  private static final int LONGEST_WARM_UP = 15;

  @Option(
      names = "--qubits",
      paramLabel = "N",
      description = "The state's size; may be repeated. Default: 1000 and 4096.")
  private List<Integer> sizes = List.of(1_000, 4_096);

  @Override
  public void run() {
    List<Tableau> states = sizes.stream().map(StabilizerBench::randomState).toList();
    bench.onEachDevice((device, figures) -> measure(states, device, figures));
  }

  private void measure(List<Tableau> states, Device device, Consumer<Fields> figures) {
    List<LoopStrategy> strategies = bench.strategiesOf(device.info());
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
                .add("millis", time(task, device, state, strategy)));
      }
    }
  }

  /** Goes on until the JIT spends less than a quarter of its time compiling. */
  private void warmUp(Device device, LoopStrategy strategy) {
    Duration slice = bench.timePerFigure();
    Tableau state = randomState(WARM_UP_QUBITS);
    int slices = device.info().type() == DeviceInfo.Type.JVM ? LONGEST_WARM_UP : 1;
    for (boolean quiet = false; !quiet && slices > 0; slices--) {
      long before = compilationMillis();
      time(device.info().id() + " warm-up", device, state, strategy);
      quiet = slice.isZero() || compilationMillis() - before < slice.toMillis() / 4;
    }
  }

  private static long compilationMillis() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    return jit != null && jit.isCompilationTimeMonitoringSupported()
        ? jit.getTotalCompilationTime()
        : 0;
  }

  private BigDecimal time(String task, Device device, Tableau state, LoopStrategy strategy) {
    Supplier<Workload> workload = () -> StabilizerWorkloads.canonicalize(device, state, strategy);
    return rounded(bestMillis(task, bench.timePerFigure(), workload), 3);
  }

  private static Tableau randomState(int qubits) {
    return Blocking.awaitCall(() -> StabilizerWorkloads.denseState(qubits));
  }
}
