package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.analysis.LogicalBasis;
import io.kernelflux.stabilizer.internal.text.SizeLimits;

/**
 * Makes a mixed state a part of a pure one, so that a simulation of pure states can measure it.
 * Each logical qubit forms a Bell pair with a new qubit, numbered after the state's own.
 */
public final class Purification {
  private Purification() {}

  public static PackedRows of(LogicalBasis state) {
    PackedRows stabilizers = state.stabilizers();
    int qubits = stabilizers.qubits();
    int pairs = qubits - stabilizers.rows();
    SizeLimits.checkRoom(qubits + pairs, qubits + pairs);
    PackedRows pure =
        stabilizers
            .followedBy(state.logicalX())
            .followedBy(state.logicalZ())
            .resized(qubits + pairs, qubits + pairs);
    for (int pair = 0; pair < pairs; pair++) {
      for (int side = 0; side < 2; side++) {
        pure.set(stabilizers.rows() + side * pairs + pair, side, qubits + pair);
      }
    }
    return pure;
  }
}
