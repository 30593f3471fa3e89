package io.kernelflux.benchmarks;

import io.kernelflux.benchmarks.workloads.Catalog;
import io.kernelflux.cli.workloads.Workload;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Runs a workload under JMH. It samples single calls, so the best and the median both show. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 3, time = 2)
@Fork(
    value = 1,
    jvmArgsPrepend = {"--add-modules=jdk.incubator.vector", "-XX:+UseG1GC"})
@SuppressWarnings("NullAway.Init") // JMH sets a state up.
public abstract class OnWorkload {
  private final Catalog catalog = new Catalog();
  private Workload workload;

  /** As {@link Catalog#get} takes it. */
  abstract String request();

  @Setup
  public void prepare() {
    workload = catalog.get(request());
  }

  @Setup(Level.Invocation)
  public void before() {
    workload.before().block();
  }

  @TearDown(Level.Invocation)
  public void after() {
    workload.after().block();
  }

  @TearDown
  public void close() {
    catalog.close();
  }

  void call() {
    workload.call().block();
  }
}
