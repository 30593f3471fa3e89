package io.kernelflux.cli.bench;

import static java.util.Comparator.comparingInt;

import io.kernelflux.Device;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.workloads.TensorWorkloads;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.tensor.TensorCase;
import io.kernelflux.tensor.TensorFiles;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Command(
    name = "tensor",
    description =
        "Times permutes of tensors that are on the device, and the building of their plans.",
    footer = {
      "planMillis: building the plan from empty caches.",
      "millis: one operation in a chain, into an existing tensor, with the plan cached.",
      "copyMillis: a plain copy of as many bytes as the source has, in such a chain."
    })
final class TensorBench extends Benchmark {
  /** In times per figure. */
  private static final int WARM_UP = 3;

  @Option(
      names = "--cases",
      paramLabel = "FILE",
      description = "The cases, as JSON. Default: six small and three large permutes.")
  private @Nullable Path casesFile;

  private boolean plannerIsWarm;

  @Override
  public void run() {
    List<TensorCase> cases =
        casesFile == null
            ? Source.await(TensorWorkloads.builtInCases())
            : Source.read(
                casesFile,
                bench.streams(),
                TensorFiles::readCases,
                (file, progress) -> TensorFiles.readCases(file));
    bench.onEachDevice((device, figures) -> measure(cases, device, figures));
  }

  /** Operations come first: once the planner is hot, the JIT is busy with it for a long time. */
  private void measure(List<TensorCase> cases, Device device, Consumer<Fields> figures) {
    Duration whole = bench.timePerFigure();
    Duration half = whole.dividedBy(2);
    TensorCase smallest = Collections.min(cases, comparingInt(each -> each.space().size()));
    cases.forEach(each -> coldPlan(each, device).block()); // A bad case is refused at once.
    operationMillis("warm-up", smallest, device, whole.multipliedBy(WARM_UP));
    List<BigDecimal> millis = new ArrayList<>();
    List<BigDecimal> copyMillis = new ArrayList<>();
    for (TensorCase each : cases) {
      millis.add(operationMillis(each.name(), each, device, whole));
      copyMillis.add(time(each.name(), half, () -> TensorWorkloads.copy(device, each)));
    }
    warmUpPlanner(cases, smallest, device);
    for (int i = 0; i < cases.size(); i++) {
      TensorCase each = cases.get(i);
      figures.accept(
          new Fields()
              .add("device", device.info().id())
              .add("name", each.name())
              .add("planMillis", time(each.name(), half, () -> TensorWorkloads.plan(device, each)))
              .add("millis", millis.get(i))
              .add("copyMillis", copyMillis.get(i)));
    }
  }

  private void warmUpPlanner(List<TensorCase> cases, TensorCase smallest, Device device) {
    if (!plannerIsWarm) {
      Duration budget = bench.timePerFigure().multipliedBy(WARM_UP);
      Mono<Void> all = Flux.fromIterable(cases).concatMap(each -> coldPlan(each, device)).then();
      bestMillis("warm-up", budget, Workload.of(all));
      // What runs once for a plan is compiled only after thousands of plans.
      bestMillis("warm-up", budget.multipliedBy(2), TensorWorkloads.plan(device, smallest));
      plannerIsWarm = true;
    }
  }

  private static Mono<?> coldPlan(TensorCase each, Device device) {
    return TensorWorkloads.plan(device, each).call();
  }

  private BigDecimal operationMillis(String task, TensorCase each, Device device, Duration budget) {
    return time(task, budget, () -> TensorWorkloads.operation(device, each));
  }

  private BigDecimal time(String task, Duration budget, Supplier<Workload> preparation) {
    return rounded(bestMillis(task, budget, preparation), 4);
  }
}
