package io.kernelflux.cli;

import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.cli.Blocking.await;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.tensor.Assignment;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.PlanCache;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.internal.io.CaseFields;
import io.kernelflux.tensor.internal.io.JsonFiles;
import io.kernelflux.tensor.internal.io.TensorCase;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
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
final class TensorBench implements Runnable {
  private static final String BUILT_IN = "tensor-cases.json";
  private static final long SEED = 1;
  private static final long CACHE_BYTES = 1L << 30;

  /** A chain has as many steps as move this many elements, up to a limit. */
  private static final int ELEMENTS_PER_CHAIN = 2_000_000;

  private static final int LONGEST_CHAIN = 200;

  /** In times per figure. */
  private static final int WARM_UP = 3;

  @Option(
      names = "--cases",
      paramLabel = "FILE",
      description = "The cases, as JSON. Default: six small and three large permutes.")
  private @Nullable Path casesFile;

  private final BenchCommand bench;
  private boolean plannerIsWarm;

  TensorBench(BenchCommand bench) {
    this.bench = bench;
  }

  @Override
  public void run() {
    List<TensorCase> cases = Source.await(casesFile == null ? builtIn() : read(casesFile));
    bench.run((device, strategies, figures) -> measure(cases, device, figures));
  }

  /** Operations come first: once the planner is hot, the JIT is busy with it for a long time. */
  private void measure(List<TensorCase> cases, Device device, Consumer<Fields> figures) {
    Duration whole = bench.timePerFigure();
    Duration half = whole.dividedBy(2);
    TensorCase smallest = Collections.min(cases, comparingInt(each -> each.space().size()));
    cases.forEach(each -> await(coldPlan(each, device))); // A bad case is refused at once.
    operationMillis("warm-up", smallest, device, whole.multipliedBy(WARM_UP));
    List<BigDecimal> millis = new ArrayList<>();
    List<BigDecimal> copyMillis = new ArrayList<>();
    for (TensorCase each : cases) {
      millis.add(operationMillis(each.name(), each, device, whole));
      copyMillis.add(copyMillis(each.name(), each, device, half));
    }
    warmUpPlanner(cases, smallest, device);
    for (int i = 0; i < cases.size(); i++) {
      TensorCase each = cases.get(i);
      figures.accept(
          new Fields()
              .add("device", device.info().id())
              .add("name", each.name())
              .add("planMillis", time(each.name(), coldPlan(each, device), 1, half))
              .add("millis", millis.get(i))
              .add("copyMillis", copyMillis.get(i)));
    }
  }

  private void warmUpPlanner(List<TensorCase> cases, TensorCase smallest, Device device) {
    if (!plannerIsWarm) {
      Duration budget = bench.timePerFigure().multipliedBy(WARM_UP);
      Mono<Void> all = Flux.fromIterable(cases).concatMap(each -> coldPlan(each, device)).then();
      time("warm-up", all, 1, budget);
      // What runs once for a plan is compiled only after thousands of plans.
      time("warm-up", coldPlan(smallest, device), 1, budget.multipliedBy(2));
      plannerIsWarm = true;
    }
  }

  private static Mono<TensorSpace> coldPlan(TensorCase each, Device device) {
    TensorSpace[] operands =
        Collections.nCopies(each.op().operands(), each.space()).toArray(TensorSpace[]::new);
    return Mono.defer(
            () ->
                Tensors.on(device)
                    .withPlanCache(PlanCache.withLimit(CACHE_BYTES))
                    .prepare(each.op(), operands))
        .onErrorMap(
            IllegalArgumentException.class,
            e ->
                new IllegalArgumentException("Case \"" + each.name() + "\": " + e.getMessage(), e));
  }

  private BigDecimal operationMillis(String task, TensorCase each, Device device, Duration budget) {
    Tensors tensors = Tensors.on(device).withPlanCache(PlanCache.withLimit(CACHE_BYTES));
    DeviceTensor source =
        await(
            tensors.upload(
                Blocking.awaitCall(
                    () -> SymmetricTensor.random(each.space(), each.scalarType(), SEED))));
    // Without its beta, the operation makes a destination of the right spaces and type.
    TensorOp first = each.op().withBeta(0);
    DeviceTensor target =
        await(first.operands() == 1 ? source.apply(first) : source.apply(first, source));
    Assignment step =
        new Assignment(target, each.op(), Collections.nCopies(first.operands(), source));
    int steps = chainLength(each);
    BigDecimal millis = time(task, tensors.run(Collections.nCopies(steps, step)), steps, budget);
    Mono.when(source.close(), target.close()).block();
    return millis;
  }

  private BigDecimal copyMillis(String task, TensorCase each, Device device, Duration budget) {
    long words = ((long) each.space().size() * each.scalarType().bytes() + 7) / Long.BYTES;
    DeviceBuffer<long[]> from = await(device.allocate(LONG, words));
    DeviceBuffer<long[]> to = await(device.allocate(LONG, words));
    int steps = chainLength(each);
    Mono<Void> chain =
        device.execute(
            job -> IntStream.range(0, steps).forEach(i -> CopyBaseline.record(job, from, to)));
    BigDecimal millis = time(task, chain, steps, budget);
    Mono.when(from.close(), to.close()).block();
    return millis;
  }

  private BigDecimal time(String task, Mono<?> chain, int steps, Duration budget) {
    try (Bar bar = bench.bar(task)) {
      return Stopwatch.bestMillis(Mono.empty(), chain, budget, bar)
          .divide(BigDecimal.valueOf(steps), 4, RoundingMode.UP);
    }
  }

  private static int chainLength(TensorCase each) {
    return Math.min(ELEMENTS_PER_CHAIN / Math.max(1, each.space().size()) + 1, LONGEST_CHAIN);
  }

  private Mono<List<TensorCase>> read(Path file) {
    return file.equals(Streams.DASH)
        ? JsonFiles.read(bench.streams().in(), Source.nameOf(file), CaseFields::readAll)
        : JsonFiles.read(file, CaseFields::readAll);
  }

  private static Mono<List<TensorCase>> builtIn() {
    return Mono.using(
        () -> requireNonNull(TensorBench.class.getResourceAsStream(BUILT_IN)),
        in -> JsonFiles.read(in, BUILT_IN, CaseFields::readAll));
  }
}
