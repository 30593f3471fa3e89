package io.kernelflux.benchmarks;

import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** 100 qubits from host to host, from subscription to result: mostly the library's own cost. */
@SuppressWarnings("NullAway.Init")
public class SmallTableauBenchmark extends OnDevice {
  @Param("jvm")
  public String on;

  private final Tableau state = Tableau.random(100, 1);

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {}

  @Benchmark
  public CanonicalForm canonicalize() {
    return await(Stabilizers.on(device).canonicalize(state));
  }
}
