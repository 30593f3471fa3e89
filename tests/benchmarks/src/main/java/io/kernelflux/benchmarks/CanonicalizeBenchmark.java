package io.kernelflux.benchmarks;

import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The standard form, with phases, of a state that is already on the device. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class CanonicalizeBenchmark extends OnDevice {
  @Param({"jvm/1", "jvm"})
  public String on;

  @Param({"1000", "4096", "10000"})
  public int qubits;

  /** Or {@code surface}, for the sparse code of about as many qubits. */
  @Param("dense")
  public String input;

  private Tableau state;
  private DeviceTableau tableau;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    state = input.equals("surface") ? SurfaceCode.near(qubits) : Tableau.random(qubits, 1);
    tableau = await(Stabilizers.on(device).upload(state));
  }

  @Setup(Level.Invocation)
  public void restore() {
    tableau.overwrite(state).block();
  }

  @Benchmark
  public Pivots canonicalize() {
    return await(tableau.canonicalize());
  }

  @TearDown(Level.Iteration)
  public void reportMemory() {
    double packedBytes = 2.0 * state.rows() * Math.ceil(state.qubits() / 64.0) * Long.BYTES;
    System.out.printf("(peak memory %.3f x packed) ", device.memory().peak() / packedBytes);
  }
}
