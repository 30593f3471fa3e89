package io.kernelflux.benchmarks;

import io.kernelflux.benchmarks.workloads.Catalog;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Any of the suite's workloads, for JMH's profilers. {@link Catalog} lists the requests. */
@SuppressWarnings("NullAway.Init")
public class WorkloadBenchmark extends OnWorkload {
  @Param({"host-to-host jvm 100", "permute jvm/1 su2-jmax2", "dec jvm/1 707 laplacian"})
  public String request;

  @Override
  String request() {
    return request;
  }

  /** The time is that of a whole chain, where the workload is one. */
  @Benchmark
  public void run() {
    call();
  }
}
