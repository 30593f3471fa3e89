package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_MASK;

import io.kernelflux.stabilizer.internal.circuit.IntList;
import java.util.function.IntConsumer;

/** Sorts gates into layers, each gate into the first that comes after its qubits' earlier gates. */
final class Layers {
  /** For each qubit, the first layer that is free. Layers are numbered on through all drains. */
  private final int[] free;

  /** For each gate, its two ints and its layer. */
  private final IntList gates = new IntList();

  private final IntList sizes = new IntList();
  private int drained;

  Layers(int qubits) {
    free = IntList.allocate(qubits);
  }

  /** Adds an operation of {@link Program}. */
  void add(int first, int second) {
    int a = first & QUBIT_MASK;
    int b = second < 0 ? a : second & QUBIT_MASK;
    int layer = Math.max(drained, Math.max(free[a], free[b])) - drained;
    free[a] = drained + layer + 1;
    free[b] = drained + layer + 1;
    if (layer == sizes.size()) {
      sizes.add(0);
    }
    sizes.set(layer, sizes.get(layer) + 1);
    gates.add(first);
    gates.add(second);
    gates.add(layer);
  }

  /** Moves the gates to the end of {@code operations}, and reports where each layer ends. */
  void drainTo(IntList operations, IntConsumer layerEnds) {
    IntList places = sizes;
    int next = operations.size() / 2;
    for (int layer = 0; layer < sizes.size(); layer++) {
      int size = sizes.get(layer);
      places.set(layer, next);
      next += size;
      layerEnds.accept(next);
    }
    operations.extend(2 * next - operations.size());
    for (int at = 0; at < gates.size(); at += 3) {
      int layer = gates.get(at + 2);
      int place = places.get(layer);
      places.set(layer, place + 1);
      operations.set(2 * place, gates.get(at));
      operations.set(2 * place + 1, gates.get(at + 1));
    }
    drained += sizes.size();
    sizes.truncate(0);
    gates.truncate(0);
  }
}
