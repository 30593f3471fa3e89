package io.kernelflux.benchmarks.suite;

import io.kernelflux.benchmarks.workloads.Catalog;
import io.kernelflux.benchmarks.workloads.Poissons;
import io.kernelflux.benchmarks.workloads.SpinChains;
import io.kernelflux.benchmarks.workloads.Worker;
import io.kernelflux.cli.workloads.Workload;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers each request with one call, whose time a function gives. */
public record ScriptedWorker(ToDoubleFunction<String> millis) implements Worker {
  private static final Map<String, Long> FACTS =
      Stream.of(
              Workload.SIZE,
              Workload.BYTES,
              Workload.LAUNCHES,
              Catalog.PEAK_BYTES,
              Poissons.ITERATIONS,
              Poissons.PEAK,
              Poissons.HEAP_BYTES,
              Catalog.CPU_NANOS,
              SpinChains.ENERGY,
              SpinChains.TOTAL_MILLIS,
              SpinChains.SWEEP_MILLIS,
              SpinChains.SAMPLES,
              SpinChains.DENSE_SAMPLES)
          .collect(Collectors.toMap(fact -> fact, fact -> 1L));

  @Override
  public Slice time(String request, double seconds) {
    return new Slice(List.of(millis.applyAsDouble(request)), FACTS);
  }

  @Override
  public void clear() {}

  @Override
  public void close() {}
}
