package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_MASK;

import io.kernelflux.stabilizer.internal.circuit.IntList;
import java.util.function.IntConsumer;

/** Sorts gates into layers, each gate into the first that comes after its qubits' earlier gates. */
final class Layers {
  /** For each qubit, the first layer that is free. Layers are numbered on through all drains. */
  private final int[] free;

  /** For each gate, its two ints and its place in {@link #sizes}. */
  private final IntList gates = new IntList();

  /** For each layer, how many bare CX gates it has, and how many others. */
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
    if (2 * layer == sizes.size()) {
      sizes.add(0);
      sizes.add(0);
    }
    int half = 2 * layer + (Program.isBareCx(first, second) ? 0 : 1);
    sizes.set(half, sizes.get(half) + 1);
    gates.add(first);
    gates.add(second);
    gates.add(half);
  }

  /** Moves the gates to the end of {@code operations}, and reports where each layer ends. */
  void drainTo(IntList operations, IntConsumer layerEnds) {
    IntList places = sizes;
    int next = operations.size() / 2;
    for (int half = 0; half < sizes.size(); half++) {
      int size = sizes.get(half);
      places.set(half, next);
      next += size;
      if (half % 2 == 1) {
        layerEnds.accept(next);
      }
    }
    operations.extend(2 * next - operations.size());
    for (int at = 0; at < gates.size(); at += 3) {
      int half = gates.get(at + 2);
      int place = places.get(half);
      places.set(half, place + 1);
      operations.set(2 * place, gates.get(at));
      operations.set(2 * place + 1, gates.get(at + 1));
    }
    drained += sizes.size() / 2;
    sizes.truncate(0);
    gates.truncate(0);
  }
}
