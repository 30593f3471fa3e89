package io.kernelflux.benchmarks.suite;

import io.kernelflux.benchmarks.workloads.Catalog;
import io.kernelflux.benchmarks.workloads.Worker;
import io.kernelflux.cli.workloads.Workload;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Answers each request with one call, whose time a function gives. */
public record ScriptedWorker(ToDoubleFunction<String> millis) implements Worker {
  @Override
  public Slice time(String request, double seconds) {
    return new Slice(
        List.of(millis.applyAsDouble(request)),
        Map.of(
            Workload.SIZE,
            1L,
            Workload.BYTES,
            1L,
            Workload.LAUNCHES,
            1L,
            Catalog.PEAK_BYTES,
            1L,
            Catalog.CPU_NANOS,
            0L));
  }

  @Override
  public void clear() {}

  @Override
  public void close() {}
}
