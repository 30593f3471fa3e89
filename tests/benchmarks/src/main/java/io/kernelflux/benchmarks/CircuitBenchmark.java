package io.kernelflux.benchmarks;

import static java.util.stream.IntStream.range;

import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.CircuitResult;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Measurements;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** A circuit that has been read already. {@link #main} prints the brickwork, for Stim to run. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class CircuitBenchmark extends OnDevice {
  private static final int QUBITS = 4096;
  private static final int DEPTH = 100;

  @Param({"jvm/1", "jvm"})
  public String on;

  /** Or the path of a {@code .stim} file. */
  @Param("brickwork")
  public String input;

  private Circuit circuit;
  private DeviceTableau dense;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    circuit = input.equals("brickwork") ? brickwork() : await(Circuit.read(Path.of(input)));
    dense = await(Stabilizers.on(device).upload(Tableau.random(circuit.qubits(), 1)));
  }

  /** From |0...0> to the stabilizers on the host. */
  @Benchmark
  public CircuitResult run() {
    return await(Stabilizers.on(device).run(circuit, 1));
  }

  /** The same on a new copy of the circuit, which has yet to be compiled to layers. */
  @Benchmark
  public CircuitResult compileAndRun() {
    return await(Stabilizers.on(device).run(Circuit.builder().append(circuit).build(), 1));
  }

  /** On a state in which no gate can be skipped. */
  @Benchmark
  public Measurements applyToDense() {
    return await(dense.apply(circuit, 1));
  }

  /** In each layer, H and S on half of the qubits each, and CX on alternating neighbours. */
  private static Circuit brickwork() {
    Random random = new Random(1);
    Circuit.Builder circuit = Circuit.builder();
    for (int layer = 0; layer < DEPTH; layer++) {
      circuit.append(Gate.H, range(0, QUBITS).filter(qubit -> random.nextBoolean()).toArray());
      circuit.append(Gate.S, range(0, QUBITS).filter(qubit -> random.nextBoolean()).toArray());
      circuit.append(Gate.CX, range(layer % 2, QUBITS - layer % 2).toArray());
    }
    return circuit.build();
  }

  public static void main(String[] args) {
    System.out.println(brickwork());
  }
}
