package io.kernelflux.benchmarks;

import io.kernelflux.LoopStrategy;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The standard form, with phases, of a dense random state that is already on the device. */
@SuppressWarnings("NullAway.Init")
public class CanonicalizeBenchmark extends OnWorkload {
  /** A device's id, or {@code jvm/N} for the JVM device on N threads. */
  @Param({"jvm/1", "jvm"})
  public String on;

  @Param({"1000", "4096", "10000"})
  public int qubits;

  @Param("AUTO")
  public LoopStrategy strategy;

  @Override
  String request() {
    return "canonicalize " + on + " " + qubits + " " + strategy;
  }

  @Benchmark
  public void canonicalize() {
    call();
  }
}
