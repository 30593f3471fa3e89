package io.kernelflux.stabilizer.internal.clifford;

import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.internal.circuit.Letters;
import io.kernelflux.stabilizer.internal.random.SplitMix64;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes two anticommuting Paulis to X and Z on one qubit, with gates that are their own inverses.
 * Qubit by qubit, that reduces an operator to a circuit. From random Paulis it builds a uniformly
 * random operator, since each pair stands for an equal share of the group.
 */
public final class Sweeping {
  /** By letter: the gate that is that Pauli, and the gates that apply it under a control. */
  private static final List<Gate> PAULI = List.of(Gate.I, Gate.X, Gate.Z, Gate.Y);

  private static final List<Gate> UNDER_Z = List.of(Gate.II, Gate.CX, Gate.CZ, Gate.CY);
  private static final List<Gate> UNDER_X = List.of(Gate.II, Gate.XCX, Gate.XCZ, Gate.XCY);

  private final Images operator;
  private final Circuit.@Nullable Builder circuit;
  private final int qubits;

  // The letters of the Paulis that are to become X and Z.
  private final int[] toX;
  private final int[] toZ;

  private Sweeping(Images operator, Circuit.@Nullable Builder circuit) {
    this.operator = operator;
    this.circuit = circuit;
    this.qubits = operator.rows().qubits();
    this.toX = new int[qubits];
    this.toZ = new int[qubits];
  }

  /** Returns the operator's circuit, and leaves the identity in its place. */
  public static Circuit reduce(Images operator) {
    Circuit.Builder circuit = Circuit.builder();
    Sweeping sweeping = new Sweeping(operator, circuit);
    for (int qubit = 0; qubit < sweeping.qubits; qubit++) {
      sweeping.takePreimages(qubit);
      sweeping.sweep(qubit);
    }
    // The gate I keeps the width of a circuit whose last qubits are idle.
    int[] phases = operator.rows().phases();
    for (int qubit = 0; qubit < sweeping.qubits; qubit++) {
      int letter = phases[2 * qubit] | phases[2 * qubit + 1] / 2;
      if (letter != 0 || qubit == sweeping.qubits - 1) {
        sweeping.apply(PAULI.get(letter), qubit, qubit);
      }
    }
    return circuit.build();
  }

  public static Images random(int qubits, long seed) {
    SplitMix64 random = new SplitMix64(seed);
    Images operator = Images.identity(qubits);
    Sweeping sweeping = new Sweeping(operator, null);
    for (int qubit = 0; qubit < qubits; qubit++) {
      sweeping.drawPair(qubit, random);
      sweeping.sweep(qubit);
    }
    Arrays.setAll(operator.rows().phases(), row -> 2 * random.nextInt(2));
    return operator;
  }

  /** What the operator takes to a letter anticommutes with a generator if its image does. */
  private void takePreimages(int qubit) {
    for (int other = qubit; other < qubits; other++) {
      toX[other] = preimageOn(other, 1, qubit);
      toZ[other] = preimageOn(other, 0, qubit);
    }
  }

  private int preimageOn(int other, int oppositeSide, int qubit) {
    return (operator.has(2 * other + 1, oppositeSide, qubit) ? Letters.X : 0)
        | (operator.has(2 * other, oppositeSide, qubit) ? Letters.Z : 0);
  }

  private void drawPair(int qubit, SplitMix64 random) {
    for (boolean anticommute = false; !anticommute; ) {
      for (int other = qubit; other < qubits; other++) {
        toX[other] = random.nextInt(4);
        toZ[other] = random.nextInt(4);
        anticommute ^= anticommuteOn(other);
      }
    }
  }

  /** The two Paulis have no letters before this qubit. */
  private void sweep(int qubit) {
    int pivot = qubit;
    while (!anticommuteOn(pivot)) {
      pivot++;
    }
    if (pivot != qubit) {
      apply(Gate.SWAP, qubit, pivot);
    }
    if (toX[qubit] != Letters.X) {
      apply(toX[qubit] == Letters.Z ? Gate.H : Gate.H_XY, qubit, qubit);
    }
    if (toZ[qubit] != Letters.Z) {
      apply(Gate.H_YZ, qubit, qubit);
    }
    clear(toX, UNDER_Z, qubit);
    clear(toZ, UNDER_X, qubit);
  }

  private void clear(int[] letters, List<Gate> controlled, int qubit) {
    for (int letter = Letters.X; letter <= Letters.Y; letter++) {
      for (int other = qubit + 1; other < qubits; other++) {
        if (letters[other] == letter) {
          apply(controlled.get(letter), qubit, other);
        }
      }
    }
  }

  private boolean anticommuteOn(int qubit) {
    return toX[qubit] != 0 && toZ[qubit] != 0 && toX[qubit] != toZ[qubit];
  }

  /** For a gate on one qubit, b is a. */
  private void apply(Gate gate, int a, int b) {
    operator.prepend(gate, a, b);
    conjugate(toX, gate, a, b);
    conjugate(toZ, gate, a, b);
    if (circuit != null) {
      circuit.append(gate, a == b ? new int[] {a} : new int[] {a, b});
    }
  }

  private static void conjugate(int[] letters, Gate gate, int a, int b) {
    int image = gate.image(a == b ? letters[a] : letters[a] | letters[b] << 2);
    letters[b] = image >> 2 & Letters.Y;
    letters[a] = image & Letters.Y;
  }
}
