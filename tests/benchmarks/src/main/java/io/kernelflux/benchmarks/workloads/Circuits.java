package io.kernelflux.benchmarks.workloads;

import static java.util.stream.IntStream.range;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.StabilizerWorkloads;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Stabilizers;
import java.util.Random;
import reactor.core.publisher.Mono;

/** The circuits that both kernelflux and Stim run. */
public final class Circuits {
  public static final int BRICKWORK_DEPTH = 100;

  private Circuits() {}

  /** {@code brickwork} on so many qubits, or the {@code memory} of a code of that distance. */
  public static Circuit named(String name, int size) {
    return switch (name) {
      case "brickwork" -> brickwork(size);
      case "memory" -> SurfaceCode.memory(size);
      default -> throw new IllegalArgumentException("There is no circuit " + name + ".");
    };
  }

  static Workload run(Device device, Circuit circuit, String way) {
    Stabilizers stabilizers = Stabilizers.on(device);
    return switch (way) {
      case "compiled" -> Workload.of(stabilizers.run(circuit, 1));
      // A new copy has yet to be compiled to layers.
      case "new" ->
          Workload.of(
              Mono.defer(() -> stabilizers.run(Circuit.builder().append(circuit).build(), 1)));
      // No gate can be skipped.
      case "dense" ->
          StabilizerWorkloads.operation(
              device,
              StabilizerWorkloads.denseState(circuit.qubits()),
              state -> state.apply(circuit, 1));
      default -> throw new IllegalArgumentException("A circuit cannot be run as " + way + ".");
    };
  }

  /** In each layer, H and S on half of the qubits each, and CX on alternating neighbours. */
  private static Circuit brickwork(int qubits) {
    Random random = new Random(1);
    Circuit.Builder circuit = Circuit.builder();
    for (int layer = 0; layer < BRICKWORK_DEPTH; layer++) {
      int first = layer % 2;
      circuit.append(Gate.H, range(0, qubits).filter(qubit -> random.nextBoolean()).toArray());
      circuit.append(Gate.S, range(0, qubits).filter(qubit -> random.nextBoolean()).toArray());
      circuit.append(Gate.CX, range(first, qubits - (qubits - first) % 2).toArray());
    }
    return circuit.build();
  }
}
