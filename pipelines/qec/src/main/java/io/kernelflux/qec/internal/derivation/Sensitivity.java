package io.kernelflux.qec.internal.derivation;

import static io.kernelflux.qec.internal.derivation.Symptoms.NONE;
import static io.kernelflux.qec.internal.derivation.Symptoms.sum;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.PauliProduct;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What an error would flip at one moment of a circuit: the {@linkplain Symptoms symptom} of X and
 * of Z on each qubit, and of each earlier outcome. Each method steps back over one action.
 */
final class Sensitivity {
  static final int X = 1;
  static final int Z = 2;
  private static final int Y = 3;

  /** For each qubit, the symptom of X and then that of Z. */
  private final int[][] ofQubits;

  /** By the outcome's number. Most outcomes have no entry. */
  private NavigableMap<Integer, int[]> ofOutcomes = new TreeMap<>();

  /** How many outcomes come before this moment. */
  private int outcomes;

  private final int[][] beforeGate = new int[4][];

  Sensitivity(int qubits, int outcomes) {
    Symptoms.requireRoom(4L * Long.BYTES * qubits);
    this.ofQubits = new int[2 * qubits][];
    this.outcomes = outcomes;
    Arrays.fill(ofQubits, NONE);
  }

  int outcomes() {
    return outcomes;
  }

  int[] of(int qubit, int letter) {
    return switch (letter) {
      case X -> ofQubits[2 * qubit];
      case Z -> ofQubits[2 * qubit + 1];
      case Y -> sum(ofQubits[2 * qubit], ofQubits[2 * qubit + 1]);
      default -> NONE;
    };
  }

  int[] of(PauliProduct product) {
    int[] symptom = NONE;
    for (int k = 0; k < product.size(); k++) {
      symptom = sum(symptom, of(product.qubit(k), product.letter(k)));
    }
    return symptom;
  }

  /** An error before a gate does what its image does after it. For one qubit, b is a. */
  void undo(Gate gate, int a, int b) {
    int generators = 2 * gate.qubits();
    for (int generator = 0; generator < generators; generator++) {
      int image = gate.image(1 << generator);
      beforeGate[generator] = sum(of(a, image & Y), of(b, image >> 2 & Y));
    }
    for (int generator = 0; generator < generators; generator++) {
      ofQubits[2 * (generator < 2 ? a : b) + generator % 2] = beforeGate[generator];
    }
  }

  /** Adds a symptom to each error that anticommutes with the product. */
  void addToAnticommuting(PauliProduct product, int[] symptom) {
    for (int k = 0; k < product.size(); k++) {
      int at = 2 * product.qubit(k);
      if (product.letter(k) != X) {
        ofQubits[at] = sum(ofQubits[at], symptom);
      }
      if (product.letter(k) != Z) {
        ofQubits[at + 1] = sum(ofQubits[at + 1], symptom);
      }
    }
  }

  /** No error outlives a reset. */
  void undoReset(int qubit) {
    Arrays.fill(ofQubits, 2 * qubit, 2 * qubit + 2, NONE);
  }

  /** Adds a symptom to the k-th latest outcome. */
  void addToOutcome(int k, int[] symptom) {
    ofOutcomes.merge(outcomes - k, symptom, Symptoms::sum);
  }

  /** Steps back over the latest outcome, and returns its symptom. */
  int[] undoOutcome() {
    return Objects.requireNonNullElse(ofOutcomes.remove(--outcomes), NONE);
  }

  /**
   * The highest detector that an error can still flip, other than those yet to be passed; or -1.
   */
  int lastDetector() {
    return symptoms().mapToInt(one -> Symptoms.lastDetector(one, 0, one.length)).max().orElse(-1);
  }

  /** Goes back to a moment that is like this one, but for so many fewer detectors and outcomes. */
  void skip(int detectors, int skippedOutcomes) {
    Arrays.setAll(ofQubits, at -> Symptoms.lowered(ofQubits[at], detectors));
    NavigableMap<Integer, int[]> moved = new TreeMap<>();
    ofOutcomes.forEach(
        (outcome, symptom) ->
            moved.put(outcome - skippedOutcomes, Symptoms.lowered(symptom, detectors)));
    ofOutcomes = moved;
    outcomes -= skippedOutcomes;
  }

  /** Arrays that are deeply equal only at like moments, with detectors counted from a base. */
  Object[] describe(int base) {
    return new Object[] {
      ofOutcomes.keySet().stream().mapToInt(outcome -> outcomes - outcome).toArray(),
      symptoms().map(one -> one.length == 0 ? NONE : Symptoms.lowered(one, base)).toArray()
    };
  }

  /** About how long {@link #describe} takes. */
  int size() {
    return ofQubits.length + ofOutcomes.size();
  }

  private Stream<int[]> symptoms() {
    return Stream.concat(Arrays.stream(ofQubits), ofOutcomes.values().stream());
  }
}
